package format

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"tracebook/ingest/cell"
)

// excelize gives a cell's stored and shown text but not its type, so each style that shows a time
// is changed to show one of these marks, which no text holds.
const (
	dateMark    = "\uFDD0"
	minutesMark = "\uFDD1"
	secondsMark = "\uFDD2"
)

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm`)
	paddedFormat  = regexp.MustCompile(`^[^.,%e#?]*00[^,%e]*$|^0\.0+$`) // 007, 12.10, S-0042
)

// cellTexts turns the cells of one workbook into the text that a CSV file would hold.
type cellTexts struct {
	dayZero    time.Time
	hasSeconds bool // some time did, so one that falls on the minute was not cut to it
}

// newCellTexts marks the styles of times, and drops those that only round or decorate a number.
func newCellTexts(book *excelize.File) (cellTexts, error) {
	c := cellTexts{dayZero: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)}
	properties, err := book.GetWorkbookProps()
	if properties.Date1904 != nil && *properties.Date1904 {
		c.dayZero = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	if err != nil || book.Styles.CellXfs == nil {
		return c, err
	}
	codes := map[int]string{2: "0.00"}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
	}
	styles, marked := len(book.Styles.CellXfs.Xf), map[string]*int{}
	for _, mark := range []string{dateMark, minutesMark, secondsMark} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`"` + mark + `"0`)})
		if err != nil {
			return c, err
		}
		marked[mark] = book.Styles.CellXfs.Xf[style].NumFmtID
	}
	for i := range styles {
		style := &book.Styles.CellXfs.Xf[i]
		if style.NumFmtID == nil {
			continue
		}
		code, _, _ := strings.Cut(formatLiteral.ReplaceAllString(strings.ToLower(codes[*style.NumFmtID]), ""), ";")
		if !paddedFormat.MatchString(code) || timeMark(*style.NumFmtID, code) != "" {
			style.NumFmtID = marked[timeMark(*style.NumFmtID, code)]
		}
	}
	return c, nil
}

// timeMark says how much of a time a number format shows. ECMA-376, 18.8.30, lists the formats
// that have an id and no code.
func timeMark(id int, code string) string {
	if code == "" {
		switch {
		case id == 19, id == 21, id == 33, id >= 45 && id <= 47:
			return secondsMark
		case id >= 18 && id <= 22, id == 32:
			return minutesMark
		case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
			return dateMark
		}
	}
	switch {
	case strings.Contains(code, "s"):
		return secondsMark
	case strings.Contains(code, "h"):
		return minutesMark
	case strings.ContainsAny(code, "ymd"):
		return dateMark
	}
	return ""
}

// text is what a cell shows, unless that hides part of its value.
func (c *cellTexts) text(stored, shown string) string {
	if stored == shown {
		return stored
	}
	value, ofStored := strconv.ParseFloat(stored, 64)
	switch seen, err := strconv.ParseFloat(strings.TrimSpace(shown), 64); {
	case ofStored != nil:
		return stored
	case strings.ContainsAny(shown, dateMark+minutesMark+secondsMark):
		return c.time(value, shown)
	case err != nil && value == math.Trunc(value) && !strings.Contains(shown, ".0"): // TRUE and S-0042, but not $3.00
		return shown
	case strings.Trim(stored, "-0123456789") == "" && len(stored) > 15: // more digits than a float has
		return stored
	case err == nil && !strings.Contains(shown, "E") && math.Abs(seen-value) <= 1e-14*math.Abs(value):
		return shown
	}
	return cell.FormatNumber(value)
}

func (c *cellTexts) time(days float64, shown string) string {
	const lastDay = 2958465 // 31 December 9999
	if !(days >= 0 && days <= lastDay) {
		return cell.FormatNumber(days)
	}
	t := time.UnixMilli(c.dayZero.UnixMilli() + int64(math.Round(days*86400e3))).UTC()
	c.hasSeconds = c.hasSeconds || t.Second()+t.Nanosecond() > 0
	clock := "15:04"
	if c.hasSeconds || strings.Contains(shown, secondsMark) {
		clock += ":05.999"
	}
	switch {
	case days < 1:
		return t.Format(clock)
	case cell.IsMidnight(t) && strings.Contains(shown, dateMark):
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateOnly + " " + clock)
}
