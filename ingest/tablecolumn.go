package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// tableColumn is a column of a file in data/tables. It has the narrowest type that loses nothing of its values.
type tableColumn struct {
	name     string
	at       int
	calendar *cell.Calendar

	hasValue, isWhole, isNumber, isBoolean, isTime, hasClock bool

	hasComma bool   // in a number
	doubt    string // about a value that can be read in two ways
}

// A number with a leading zero or sign, or more digits than a float has, is an id or a telephone number.
var (
	wholeNumber = regexp.MustCompile(`^-?\d+$`)
	noQuantity  = regexp.MustCompile(`^0\d|^\+|^\d{16}|[a-df-zA-DF-Z_]`)
)

// typeColumns reads a table once for its types. It leaves out credentials, and columns with neither name nor value.
func (l *loader) typeColumns(table format.Table, layout *schema.Layout, isData func([]string) bool) ([]*tableColumn, error) {
	var all, kept []*tableColumn
	for at, name := range table.Header {
		c, isValue := &tableColumn{name: schema.SnakeCase(name), at: at}, !layout.HoldsIDs(at)
		c.isWhole, c.isNumber, c.isBoolean, c.isTime = isValue, isValue, isValue, isValue
		c.calendar = cell.NewCalendar(l.zone, l.DateOrder, func(test func(string) bool) bool {
			return table.Any(func(cells []string) bool { return test(cell.At(cells, at)) })
		})
		if !schema.IsCredential(name) {
			all = append(all, c)
		}
	}
	err := table.Each(func(cells []string, line int) {
		if isData(cells) {
			for _, c := range all {
				c.narrow(c.text(cells), line)
			}
		}
	})
	isTaken := map[string]bool{}
	hasCommas := slices.ContainsFunc(all, func(c *tableColumn) bool { return c.isNumber && c.hasComma })
	for _, c := range all {
		if c.name == "" && !c.hasValue {
			continue
		}
		if hasCommas && c.doubt != "" { // beside 2,5 the number 1.450 is likelier 1450
			c.isNumber, c.isWhole = false, false
		}
		for c.name == "" || isTaken[c.name] {
			c.name = fmt.Sprintf("%s_%d", cmp.Or(c.name, "column"), c.at+1)
		}
		kept, isTaken[c.name] = append(kept, c), true
	}
	if len(kept) == 0 {
		err = cmp.Or(err, errors.New("it has no column to keep"))
	}
	return kept, err
}

var unstorable = strings.NewReplacer(schema.CellSeparator, " ", "\x00", "")

func (c *tableColumn) text(cells []string) string {
	if text := cell.Tidy(cell.At(cells, c.at)); !cell.Identifier.IsMissing(text) && !cell.IsFormulaError(text) {
		return unstorable.Replace(text)
	}
	return ""
}

func (c *tableColumn) narrow(text string, line int) {
	if cell.Number.IsMissing(text) {
		return
	}
	c.hasValue = true
	c.isBoolean = c.isBoolean && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false"))
	if !c.isNumber && !c.isTime {
		return
	}
	_, isNumber := cell.ParseNumber(text)
	c.isNumber = c.isNumber && isNumber && !noQuantity.MatchString(text)
	c.hasComma = c.hasComma || strings.Contains(text, ",")
	if c.doubt == "" && cell.IsAmbiguous(text) {
		c.doubt = fmt.Sprintf("the mark in the number on line %d may part decimals or thousands", line)
	}
	c.isWhole = c.isWhole && c.isNumber && wholeNumber.MatchString(text)
	if c.isTime = c.isTime && !isNumber; c.isTime {
		at, _, err := c.calendar.ParseTime(text)
		c.isTime, c.hasClock = err == nil, c.hasClock || !cell.IsMidnight(at)
		if errors.Is(err, cell.ErrAmbiguousDate) {
			c.doubt = err.Error()
		}
	}
}

func (c *tableColumn) sqlType() string {
	switch {
	case !c.hasValue:
	case c.isWhole:
		return "bigint"
	case c.isNumber:
		return "double"
	case c.isBoolean:
		return "boolean"
	case c.isTime && c.hasClock:
		return "timestamptz"
	case c.isTime:
		return "date"
	}
	return "text"
}

// spell writes a row's value so that SQL can cast it. It is empty for none.
func (c *tableColumn) spell(cells []string) string {
	switch text := c.text(cells); {
	case c.sqlType() == "text":
		return text
	case cell.Number.IsMissing(text):
		return ""
	case c.isNumber:
		n, _ := cell.ParseNumber(text)
		return cell.FormatNumber(n)
	case c.isTime:
		at, _, _ := c.calendar.ParseTime(text)
		if c.hasClock {
			return at.Format(time.RFC3339Nano)
		}
		return at.Format(time.DateOnly)
	default:
		return text
	}
}
