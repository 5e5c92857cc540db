package ingest

import (
	"strings"
	"time"
)

// These short cuts read the usual spellings of times as the patterns of moment.go would.

// parseDateTime reads exactly 2026-03-14 09:30:00, with a space or a T.
func (c *calendar) parseDateTime(text string) (t time.Time, ok bool) {
	if len(text) != len(time.DateTime) || text[7] != '-' || text[10] != ' ' && text[10] != 'T' || text[13] != ':' || text[16] != ':' {
		return t, false
	}
	var pairs [7]int
	for i, at := range [...]int{0, 2, 5, 8, 11, 14, 17} {
		tens, ones := text[at]-'0', text[at+1]-'0'
		if tens > 9 || ones > 9 {
			return t, false
		}
		pairs[i] = int(tens*10 + ones)
	}
	year, month, day, hour, minute, second := pairs[0]*100+pairs[1], time.Month(pairs[2]), pairs[3], pairs[4], pairs[5], pairs[6]
	if month < time.January || month > time.December || hour > 23 || minute > 59 || second > 59 ||
		(day < 1 || day > 28) && time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Day() != day {
		return t, false
	}
	c.hasUsedZone = true
	return time.Date(year, month, day, hour, minute, second, 0, c.zone), true
}

// splitBareClock is splitClock without patterns, for a text that ends in a space, then 9:30 or
// 09:30:15, and perhaps AM or PM. For any other the date is empty.
func splitBareClock(text string) (date string, clock []string) {
	half := ""
	if strings.HasSuffix(text, " AM") || strings.HasSuffix(text, " PM") {
		text, half = text[:len(text)-3], text[len(text)-2:len(text)-1]
	}
	space := strings.LastIndexByte(text, ' ')
	if space < 0 {
		return "", nil
	}
	hour, rest, _ := strings.Cut(text[space+1:], ":")
	minute, second, hasSeconds := strings.Cut(rest, ":")
	isPair := func(digits string) bool { return len(digits) == 2 && digits[0]-'0' <= 9 && digits[1]-'0' <= 9 }
	if !isPair(hour) && !isPair("0"+hour) || !isPair(minute) || hasSeconds && !isPair(second) {
		return "", nil
	}
	return strings.TrimRight(text[:space], " "), []string{1: hour, 2: minute, 3: second, 5: half, 9: ""}
}

const maxRememberedDates = 10_000

func (c *calendar) rememberDate(text string) (year, month, day int, err error) {
	if known, ok := c.dates[text]; ok {
		return known[0], known[1], known[2], nil
	}
	if year, month, day, err = c.parseDate(text); err == nil && len(c.dates) < maxRememberedDates {
		if c.dates == nil {
			c.dates = map[string][3]int{}
		}
		c.dates[strings.Clone(text)] = [3]int{year, month, day}
	}
	return year, month, day, err
}
