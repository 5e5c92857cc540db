package platform

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"tracebook/ingest/cell"
)

// zoneNames are those that tutors log and the tz database lacks, folded. Some say CST all year, so it is not an offset.
var zoneNames = map[string]string{
	"edt": "Etc/GMT+4", "cdt": "Etc/GMT+5", "mdt": "Etc/GMT+6", "pdt": "Etc/GMT+7", "akdt": "Etc/GMT+8",
	"cest": "Etc/GMT-2", "jst": "Asia/Tokyo", "akst": "America/Anchorage", "z": "UTC", "utc": "UTC", "gmt": "UTC",
	"et": "America/New_York", "eastern": "America/New_York", "useastern": "America/New_York",
	"cst": "America/Chicago", "ct": "America/Chicago", "central": "America/Chicago", "uscentral": "America/Chicago",
	"mt": "America/Denver", "mountain": "America/Denver", "usmountain": "America/Denver",
	"pst": "America/Los_Angeles", "pt": "America/Los_Angeles", "pacific": "America/Los_Angeles",
	"uspacific": "America/Los_Angeles",
}

var (
	zoneOffset = regexp.MustCompile(`(?i)^(?:gmt|utc)?\s*([-+])(\d\d?):?(\d\d)?$`)
	zoneSuffix = regexp.MustCompile(`(standard|daylight)?time$`)
)

// dataShopZones remembers the zones of an export, by the names that it gives them.
type dataShopZones map[string]*time.Location

// named is nil for a name that is unknown. A zone that the tz database lacks has no name of its own.
func (z dataShopZones) named(name string) *time.Location {
	zone, isKnown := z[name]
	if isKnown || name == "" || name == "Local" {
		return zone
	}
	narrow := cell.Narrow(name)
	if parts := zoneOffset.FindStringSubmatch(narrow); parts == nil {
		zone, _ = time.LoadLocation(cmp.Or(zoneNames[zoneSuffix.ReplaceAllString(cell.Fold(narrow), "")], narrow))
	} else if sign, hours, minutes := cell.Atoi(parts[1]+"1"), cell.Atoi(parts[2]), cell.Atoi(parts[3]); minutes > 0 {
		zone = time.FixedZone("", sign*(hours*3600+minutes*60))
	} else {
		zone, _ = time.LoadLocation(fmt.Sprintf("Etc/GMT%+d", -sign*hours)) // these names have the opposite sign
	}
	z[strings.Clone(name)] = zone
	return zone
}

// join joins a local time to the zone that another column names. It leaves as it is a time that can't be read, or
// whose zone is unknown.
func (z dataShopZones) join(calendar cell.Calendar) func(values []string) string {
	return func(values []string) string {
		if calendar.Zone = z.named(values[1]); calendar.Zone != nil {
			if at, _, err := calendar.ParseTime(values[0]); err == nil {
				return at.Format(time.RFC3339Nano)
			}
		}
		return values[0]
	}
}
