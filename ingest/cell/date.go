package cell

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The values of input.date_order.
const (
	DayFirst   = "day-first"
	MonthFirst = "month-first"
)

const maxRememberedDates = 10_000

// ErrAmbiguousDate is the error of a date such as 03/04/2026, where no other in the file settles the order.
var ErrAmbiguousDate = errors.New("the dates could be day-first or month-first; set input.date_order in tracebook.yaml")

// mixedDatesError is that of a date such as 03/14/2026 in a file that also has 13/03/2026. It is an ErrAmbiguousDate,
// since the file's 03/04/2026 could be either.
type mixedDatesError struct{}

func (mixedDatesError) Unwrap() error { return ErrAmbiguousDate }
func (mixedDatesError) Error() string {
	return "the file has both day-first and month-first dates; write them all one way, such as 2026-03-14"
}

var datePattern = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?` +
	`(\d{1,4}|[a-z]+)(?:st|nd|rd|th)?([-/., ]+)(\d{1,2}|[a-z]+)(?:st|nd|rd|th)?[-/., ]+(\d{1,4})$`)

func (c *Calendar) parseDate(written string) (year, month, day int, err error) {
	if known, ok := c.dates[written]; ok {
		return known[0], known[1], known[2], nil
	}
	text := written
	if len(text) == len("20060102") && Atoi(text) > 0 {
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	parts := datePattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, 0, ErrNoTime
	}
	first, second, last := parts[1], parts[3], parts[4]
	year, month, day = Atoi(last), Atoi(second), Atoi(first)
	switch {
	case len(first) == 4 && day > 0:
		year, month, day = day, max(month, monthNamed(second)), year
	case len(last) != 2 && len(last) != 4:
		return 0, 0, 0, ErrNoTime
	case monthNamed(first) > 0:
		month, day = monthNamed(first), month
	case monthNamed(second) > 0:
		month = monthNamed(second)
	case day == month:
	case c.order() == "":
		return 0, 0, 0, ErrAmbiguousDate
	case c.isOrderFound && !slices.Contains([]string{"", c.order()}, orderShown(strings.ReplaceAll(text, ".", "/"))):
		return 0, 0, 0, mixedDatesError{}
	case c.order() == MonthFirst:
		month, day = day, month
	}
	if year < 100 {
		year = 1970 + (year+30)%100
	}
	if t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); int(t.Month()) != month || t.Day() != day {
		return 0, 0, 0, ErrNoTime
	}
	if len(c.dates) < maxRememberedDates {
		c.dates[strings.Clone(written)] = [3]int{year, month, day}
	}
	return year, month, day, nil
}

// orderShown is the order of day and month that a date proves, if any. Dots are written day-first.
func orderShown(text string) string {
	date, _ := splitClock(text)
	parts := datePattern.FindStringSubmatch(date)
	if parts == nil {
		return ""
	}
	switch first, second := Atoi(parts[1]), Atoi(parts[3]); {
	case min(first, second) == 0 || min(first, second) > 12 || max(first, second) > 31:
		return ""
	case second > 12:
		return MonthFirst
	case first > 12 || parts[2][0] == '.':
		return DayFirst
	}
	return ""
}

func monthNamed(name string) int {
	for month := time.January; len(name) >= 3 && month <= time.December; month++ {
		if full := month.String(); len(name) <= len(full) && strings.EqualFold(name, full[:len(name)]) {
			return int(month)
		}
	}
	return 0
}
