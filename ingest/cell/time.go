package cell

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// ErrNoTime is the error of a text that is no time.
var ErrNoTime = errors.New("not a time")

var (
	clockPattern = regexp.MustCompile(`(?i)(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?` +
		`\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?\s*(?:([-+])(\d\d?):?(\d\d)?)?(?:\s+utc)?$`)
	basicFormat   = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)[T ](\d\d):?(\d\d):?(\d\d)`)
	eastAsianDate = strings.NewReplacer("年", "-", "月", "-", "日", " ")
)

// Calendar reads the times of one file.
type Calendar struct {
	Zone        *time.Location // of times that name none
	HasUsedZone bool
	HasOwnZone  bool // some time named its zone, or needs none

	// ShownOrder is the order of day and month that the file's dates show. Until they do, it is that of the file's
	// earlier versions.
	ShownOrder *string

	isOrderFound bool // in the file, and not in the settings

	order     func() string
	hasClocks func() bool
	dates     map[string][3]int // the year, month and day of those read, since patterns are slow
}

// NewCalendar takes the order of day and month, or "" to find it. anyTime looks through the file's times for one
// that passes a test.
func NewCalendar(zone *time.Location, order string, anyTime func(test func(text string) bool) bool) *Calendar {
	c := &Calendar{Zone: zone, ShownOrder: new(string), isOrderFound: order == "", dates: map[string][3]int{}}
	c.order = sync.OnceValue(func() string {
		if order == "" {
			anyTime(func(text string) bool { order = orderShown(text); return order != "" })
			order = cmp.Or(order, *c.ShownOrder)
			*c.ShownOrder = order
		}
		return order
	})
	c.hasClocks = sync.OnceValue(func() bool {
		searching := *c // its use of the zone does not count
		return anyTime(func(text string) bool {
			t, _, err := searching.ParseTime(text)
			return err == nil && !IsMidnight(t)
		})
	})
	return c
}

// Parse reads a cell of kind Time.
func (c *Calendar) Parse(text string) (Value, error) {
	t, hasSeconds, err := c.ParseTime(text)
	if hasSeconds && IsMidnight(t) {
		hasSeconds = c.hasClocks() // databases write a date as its midnight
	}
	return Value{IsSet: true, Micros: t.UnixMicro(), HasSeconds: hasSeconds}, err
}

// IsMidnight reports whether a time is the very start of its day.
func IsMidnight(t time.Time) bool {
	hour, minute, second := t.Clock()
	return hour+minute+second+t.Nanosecond() == 0
}

// ParseTime reads a date, perhaps with a time of day and a zone, or a number that stands for a time.
func (c *Calendar) ParseTime(text string) (t time.Time, hasSeconds bool, err error) {
	// The two spellings of most large logs, without the cost of a pattern.
	if len(text) >= len(time.DateTime) && text[4] == '-' {
		if t, ok := c.parseDateTime(text); ok {
			return t, true, nil
		}
		if text[10] == 'T' {
			if t, err = time.Parse(time.RFC3339, text); err == nil {
				c.HasOwnZone = true
				return t, true, nil
			}
		}
		// Of all layouts, only RFC 3339 has a fast parser.
		t, err = time.Parse(time.RFC3339, text[:10]+"T"+text[11:]+"Z")
		if err == nil && (text[10] == ' ' || text[10] == 'T') {
			c.HasUsedZone = true
			year, month, day := t.Date()
			hour, minute, second := t.Clock()
			return time.Date(year, month, day, hour, minute, second, t.Nanosecond(), c.Zone), true, nil
		}
	}
	date, clock := splitBareClock(text)
	if _, isKnown := c.dates[date]; !isKnown {
		if n, ok := ParseNumber(text); ok {
			return c.fromNumber(n)
		}
		date, clock = splitClock(text)
	}
	year, month, day, err := c.parseDate(date)
	if err != nil {
		return t, false, err
	}
	hour, minute, second := Atoi(clock[1]), Atoi(clock[2]), Atoi(clock[3])
	if clock[5] != "" && hour <= 12 {
		hour %= 12
		if strings.EqualFold(clock[5], "p") {
			hour += 12
		}
	}
	if hour > 23 || minute > 59 || second > 60 {
		return t, false, ErrNoTime
	}
	zone := c.Zone
	if clock[6] != "" || clock[7] != "" {
		c.HasOwnZone = true
		zone = time.FixedZone("", Atoi(clock[7]+"1")*(Atoi(clock[8])*3600+Atoi(clock[9])*60))
	} else {
		c.HasUsedZone = true
	}
	nanos := Atoi((clock[4] + "000000000")[:9])
	return time.Date(year, time.Month(month), day, hour, minute, second, nanos, zone), clock[3] != "", nil
}

var compactLayouts = [21]string{8: "20060102", 12: "200601021504", 14: "20060102150405"}

// fromNumber reads 20260301, a spreadsheet's count of days, or seconds down to nanoseconds since
// 1970. Their sizes tell them apart from 1973 to 2100, but for the milliseconds of 1976.
func (c *Calendar) fromNumber(n float64) (time.Time, bool, error) {
	const firstSecond, lastSecond, firstDay, lastDay = 1e8, 41e8, 26665, 73051
	var room [20]byte
	digits := strconv.AppendInt(room[:0], int64(n), 10)
	if layout := compactLayouts[len(digits)]; layout != "" {
		t, err := time.ParseInLocation(layout, string(digits), c.Zone)
		if err == nil && t.Year() <= 2100 && t.Year() >= 1973 {
			c.HasUsedZone = true
			return t, strings.HasSuffix(layout, "05"), nil
		}
	}
	for perSecond := 1.0; perSecond <= 1e9; perSecond *= 1000 {
		if n >= firstSecond*perSecond && n < lastSecond*perSecond {
			c.HasOwnZone = true
			return time.UnixMicro(int64(math.Round(n * (1e6 / perSecond)))).UTC(), true, nil
		}
	}
	c.HasUsedZone = true
	if n >= firstDay && n < lastDay {
		seconds := int(math.Round(math.Mod(n, 1) * 86400))
		return time.Date(1899, 12, 30+int(n), 0, 0, seconds, 0, c.Zone), n != math.Trunc(n), nil
	}
	return time.Time{}, false, ErrNoTime
}

// splitClock parts a date from the groups of clockPattern, which are empty if it has no time.
func splitClock(text string) (date string, clock []string) {
	text = eastAsianDate.Replace(Narrow(text))
	text = basicFormat.ReplaceAllString(text, "$1-$2-$3 $4:$5:$6")
	text = strings.Join(strings.Fields(text), " ") // spreadsheets put a Narrow space before PM
	if clock = clockPattern.FindStringSubmatch(text); clock == nil {
		clock = make([]string, clockPattern.NumSubexp()+1)
	}
	return strings.TrimSuffix(text, clock[0]), clock
}

// parseDateTime is a short cut for exactly 2026-03-14 09:30:00, with a space or a T.
func (c *Calendar) parseDateTime(text string) (t time.Time, ok bool) {
	if len(text) != len(time.DateTime) || text[7] != '-' || text[13] != ':' || text[16] != ':' ||
		text[10] != ' ' && text[10] != 'T' {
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
	year, month, day := pairs[0]*100+pairs[1], time.Month(pairs[2]), pairs[3]
	hour, minute, second := pairs[4], pairs[5], pairs[6]
	if month < time.January || month > time.December || hour > 23 || minute > 59 || second > 59 ||
		(day < 1 || day > 28) && time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Day() != day {
		return t, false
	}
	c.HasUsedZone = true
	return time.Date(year, month, day, hour, minute, second, 0, c.Zone), true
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
