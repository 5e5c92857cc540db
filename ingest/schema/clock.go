package schema

import (
	"cmp"
	"regexp"
	"strings"

	"tracebook/ingest/cell"
)

// bareClock is a time of day without colons: 0930, 930, 093015, 9.30, 9h30 or 9 PM.
var bareClock = regexp.MustCompile(`(?i)^([01]?\d|2[0-3])` +
	`(?:[.h]?([0-5]\d)\.?([0-5]\d)?\s*([ap]\.?m\.?)?|\s*([ap]\.?m\.?))$`)

// withClock joins a date to the time of day that is written in a column of its own.
func (p *Parser) withClock(date, clock string) string {
	date, clock = cell.Narrow(date), cell.Narrow(clock)
	if cell.Time.IsMissing(date) || cell.Time.IsMissing(clock) || strings.Contains(date, ":") {
		return date
	}
	if !strings.Contains(clock, ":") {
		if !p.hasBareClocks() {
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
func (p *Parser) findBareClocks() bool {
	areAll := true
	isPadded := p.anyRow(func(cells []string) bool {
		clock := cell.Narrow(cell.Tidy(cell.At(cells, p.Clock)))
		isClock := bareClock.MatchString(clock)
		areAll = areAll && (isClock || !cell.HasDigit(clock) || strings.Contains(cells[p.Clock], ":"))
		return isClock && clock[0] == '0' && clock[1] != '.'
	})
	return isPadded || areAll
}
