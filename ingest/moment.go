package ingest

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The values of input.date_order.
const (
	dayFirst   = "day-first"
	monthFirst = "month-first"
)

var (
	errNoMoment      = errors.New("not a time")
	errAmbiguousDate = errors.New("the dates could be day-first or month-first; set input.date_order in tracebook.yaml")

	clockPattern  = regexp.MustCompile(`(?i)(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?\s*(?:([-+])(\d\d?):?(\d\d)?)?(?:\s+utc)?$`)
	basicFormat   = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)[T ](\d\d):?(\d\d):?(\d\d)`)
	eastAsianDate = strings.NewReplacer("年", "-", "月", "-", "日", " ")
	datePattern   = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?(\d{1,4}|[a-z]+)(?:st|nd|rd|th)?([-/., ]+)(\d{1,2}|[a-z]+)(?:st|nd|rd|th)?[-/., ]+(\d{1,4})$`)
)

// calendar reads the times of one file.
type calendar struct {
	zone        *time.Location
	order       string
	findOrder   func() string // looks through the file for a date that only one order can read
	hasClocks   func() bool   // looks through the file for a time that is not midnight
	hasUsedZone bool
	dates       map[string][3]int // the year, month and day of those read, since patterns are slow
}

func (c *calendar) parse(text string) (cell, error) {
	t, hasSeconds, err := c.parseTime(text)
	if hasSeconds && isMidnight(t) {
		hasSeconds = c.hasClocks() // databases write a date as its midnight
	}
	return cell{isSet: true, micros: t.UnixMicro(), hasSeconds: hasSeconds}, err
}

func isMidnight(t time.Time) bool {
	hour, minute, second := t.Clock()
	return hour+minute+second+t.Nanosecond() == 0
}

func (c *calendar) parseTime(text string) (t time.Time, hasSeconds bool, err error) {
	// The two spellings of most large logs, without the cost of a pattern.
	if len(text) >= len(time.DateTime) && text[4] == '-' {
		if t, ok := c.parseDateTime(text); ok {
			return t, true, nil
		}
		if text[10] == 'T' {
			if t, err = time.Parse(time.RFC3339, text); err == nil {
				return t, true, nil
			}
		}
		// Of all layouts, only RFC 3339 has a fast parser.
		if t, err = time.Parse(time.RFC3339, text[:10]+"T"+text[11:]+"Z"); err == nil && (text[10] == ' ' || text[10] == 'T') {
			c.hasUsedZone = true
			year, month, day := t.Date()
			hour, minute, second := t.Clock()
			return time.Date(year, month, day, hour, minute, second, t.Nanosecond(), c.zone), true, nil
		}
	}
	date, clock := splitBareClock(text)
	if _, isKnown := c.dates[date]; !isKnown {
		if n, ok := parseNumber(text); ok {
			return c.fromNumber(n)
		}
		date, clock = splitClock(text)
	}
	year, month, day, err := c.rememberDate(date)
	if err != nil {
		return t, false, err
	}
	hour, minute, second := atoi(clock[1]), atoi(clock[2]), atoi(clock[3])
	if clock[5] != "" && hour <= 12 {
		hour %= 12
		if strings.EqualFold(clock[5], "p") {
			hour += 12
		}
	}
	if hour > 23 || minute > 59 || second > 60 {
		return t, false, errNoMoment
	}
	zone := c.zone
	if clock[6] != "" || clock[7] != "" {
		zone = time.FixedZone("", atoi(clock[7]+"1")*(atoi(clock[8])*3600+atoi(clock[9])*60))
	} else {
		c.hasUsedZone = true
	}
	nanos := atoi((clock[4] + "000000000")[:9])
	return time.Date(year, time.Month(month), day, hour, minute, second, nanos, zone), clock[3] != "", nil
}

var compactLayouts = [21]string{8: "20060102", 12: "200601021504", 14: "20060102150405"}

// fromNumber reads 20260301, a spreadsheet's count of days, or seconds down to nanoseconds since
// 1970. Their sizes tell them apart from 1973 to 2100, but for the milliseconds of 1976.
func (c *calendar) fromNumber(n float64) (time.Time, bool, error) {
	const firstSecond, lastSecond, firstDay, lastDay = 1e8, 41e8, 26665, 73051
	var room [20]byte
	digits := strconv.AppendInt(room[:0], int64(n), 10)
	if layout := compactLayouts[len(digits)]; layout != "" {
		if t, err := time.ParseInLocation(layout, string(digits), c.zone); err == nil && t.Year() <= 2100 && t.Year() >= 1973 {
			c.hasUsedZone = true
			return t, strings.HasSuffix(layout, "05"), nil
		}
	}
	for perSecond := 1.0; perSecond <= 1e9; perSecond *= 1000 {
		if n >= firstSecond*perSecond && n < lastSecond*perSecond {
			return time.UnixMicro(int64(math.Round(n * (1e6 / perSecond)))).UTC(), true, nil
		}
	}
	c.hasUsedZone = true
	if n >= firstDay && n < lastDay {
		return time.Date(1899, 12, 30+int(n), 0, 0, int(math.Round(math.Mod(n, 1)*86400)), 0, c.zone), n != math.Trunc(n), nil
	}
	return time.Time{}, false, errNoMoment
}

// splitClock parts a date from the groups of clockPattern, which are empty if it has no time.
func splitClock(text string) (date string, clock []string) {
	text = eastAsianDate.Replace(narrow(text))
	text = basicFormat.ReplaceAllString(text, "$1-$2-$3 $4:$5:$6")
	text = strings.Join(strings.Fields(text), " ") // spreadsheets put a narrow space before PM
	if clock = clockPattern.FindStringSubmatch(text); clock == nil {
		clock = make([]string, clockPattern.NumSubexp()+1)
	}
	return strings.TrimSuffix(text, clock[0]), clock
}

func (c *calendar) parseDate(text string) (year, month, day int, err error) {
	if len(text) == len("20060102") && atoi(text) > 0 {
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	parts := datePattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, 0, errNoMoment
	}
	first, second, last := parts[1], parts[3], parts[4]
	year, month, day = atoi(last), atoi(second), atoi(first)
	switch {
	case len(first) == 4 && day > 0:
		year, month, day = day, max(month, monthNamed(second)), year
	case len(last) != 2 && len(last) != 4:
		return 0, 0, 0, errNoMoment
	case monthNamed(first) > 0:
		month, day = monthNamed(first), month
	case monthNamed(second) > 0:
		month = monthNamed(second)
	case day != month:
		if c.order == "" {
			c.order = c.findOrder()
		}
		if c.order == "" {
			return 0, 0, 0, errAmbiguousDate
		}
		if c.order == monthFirst {
			month, day = day, month
		}
	}
	if year < 100 {
		year = 1970 + (year+30)%100
	}
	if t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); int(t.Month()) != month || t.Day() != day {
		return 0, 0, 0, errNoMoment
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
	switch first, second := atoi(parts[1]), atoi(parts[3]); {
	case min(first, second) == 0 || min(first, second) > 12 || max(first, second) > 31:
		return ""
	case second > 12:
		return monthFirst
	case first > 12 || parts[2][0] == '.':
		return dayFirst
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

// atoi is 0 for a group that is empty or holds letters.
func atoi(digits string) int {
	if digits == "" { // an error would be allocated
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}
