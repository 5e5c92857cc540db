package ingest

import (
	"cmp"
	"regexp"
	"strings"
)

// bareClock is a time of day without colons: 0930, 930, 093015, 9.30, 9h30 or 9 PM.
var bareClock = regexp.MustCompile(`(?i)^([01]?\d|2[0-3])(?:[.h]?([0-5]\d)\.?([0-5]\d)?\s*([ap]\.?m\.?)?|\s*([ap]\.?m\.?))$`)

// withClock joins a date to the time of day that is written in a column of its own.
func (r *reader) withClock(date string, cells []string) string {
	if r.clock >= len(cells) {
		return date
	}
	date, clock := narrow(date), narrow(tidy(cells[r.clock]))
	if moment.isMissing(date) || moment.isMissing(clock) || strings.Contains(date, ":") {
		return date
	}
	if !strings.Contains(clock, ":") {
		if !r.hasBareClocks() {
			return date
		}
		if parts := bareClock.FindStringSubmatch(clock); parts != nil {
			clock = strings.TrimSuffix(parts[1]+":"+cmp.Or(parts[2], "00")+":"+parts[3], ":") + parts[4] + parts[5]
		}
	}
	return date + " " + clock
}

// findBareClocks tells times of day from the time that an answer took, which is also called "time":
// either all of them can be read as one, or one begins with a zero, as no duration does.
func (r *reader) findBareClocks() bool {
	areAll := true
	isPadded := r.anyRow(func(cells []string) bool {
		if r.clock >= len(cells) || strings.Contains(cells[r.clock], ":") {
			return false
		}
		clock := narrow(tidy(cells[r.clock]))
		isClock := bareClock.MatchString(clock)
		areAll = areAll && (isClock || !strings.ContainsAny(clock, "0123456789"))
		return isClock && clock[0] == '0' && clock[1] != '.'
	})
	return isPadded || areAll
}
