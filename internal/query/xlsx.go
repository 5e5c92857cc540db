package query

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"

	"tracebook/internal/progress"
)

const (
	sheetName = "Sheet1"
	// exactDigits is how many digits of a number a spreadsheet keeps.
	exactDigits = 15
)

// firstSheetDay is where Excel's calendar, which has a 29 February 1900, starts to agree with ours.
var firstSheetDay = time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)

// notXML matches the control characters that XML cannot hold.
var notXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f]`)

// timeLayouts are DuckDB's spellings, by plain type.
var timeLayouts = map[string]string{"date": time.DateOnly, "timestamp": time.DateTime, "timestamptz": time.DateTime + "-07"}

// xlsxPrinter writes a workbook of one sheet, none of it before the last row is known to fit.
type xlsxPrinter struct {
	out                                         io.Writer
	book                                        *excelize.File
	sheet                                       *excelize.StreamWriter
	columns                                     []column
	types                                       []string
	rows                                        int
	headerStyle, textStyle, dayStyle, timeStyle int
}

func newXLSXPrinter(out io.Writer, book *excelize.File, columns []column) (p *xlsxPrinter, err error) {
	if len(columns) > excelize.MaxColumns {
		return nil, fmt.Errorf("the result has %d columns, and a sheet holds %d; select fewer, or write Parquet",
			len(columns), excelize.MaxColumns)
	}
	const textFormat = 49 // "@": the cell stays text even when it is edited
	p = &xlsxPrinter{out: out, book: book, columns: columns}
	for _, s := range []struct {
		id    *int
		style excelize.Style
	}{
		{&p.headerStyle, excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}}},
		{&p.textStyle, excelize.Style{NumFmt: textFormat}},
		{&p.dayStyle, excelize.Style{CustomNumFmt: new("yyyy-mm-dd")}},
		{&p.timeStyle, excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}},
	} {
		if *s.id, err = book.NewStyle(&s.style); err != nil {
			return nil, err
		}
	}
	if p.sheet, err = book.NewStreamWriter(sheetName); err != nil {
		return nil, err
	}
	widest := len(time.DateTime) // a time that does not fit its column shows as ###
	names := make([]any, len(columns))
	for i, c := range columns {
		p.types = append(p.types, c.plainType())
		names[i] = excelize.Cell{StyleID: p.headerStyle, Value: c.Name}
		widest = max(widest, min(uniseg.StringWidth(c.Name), 30))
	}
	if err := p.sheet.SetColWidth(1, len(columns), float64(widest+1)); err != nil {
		return nil, err
	}
	if err := p.sheet.SetPanes(&excelize.Panes{
		Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft",
	}); err != nil {
		return nil, err
	}
	return p, p.sheet.SetRow("A1", names)
}

func (p *xlsxPrinter) row(cells []cell) error {
	if p.rows++; p.rows >= excelize.TotalRows {
		return fmt.Errorf("the result has over %d rows, which is all that a sheet holds below its header; select "+
			"fewer, or write Parquet", excelize.TotalRows-1)
	}
	values := make([]any, len(cells))
	for i, c := range cells {
		c.text = notXML.ReplaceAllStringFunc(c.text, progress.Printable)
		if len(c.text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.text))) > excelize.TotalCellChars {
			return fmt.Errorf("row %d has over %d characters in %s, which is all that a cell holds; cut it with "+
				"left(), or write Parquet",
				p.rows, excelize.TotalCellChars, p.columns[i].Name)
		}
		if !c.isNull {
			values[i] = p.value(c.text, p.types[i])
		}
	}
	return p.sheet.SetRow("A"+strconv.Itoa(p.rows+1), values)
}

// value types a cell. What a sheet could not hold exactly stays text.
func (p *xlsxPrinter) value(text, plainType string) any {
	switch plainType {
	case "boolean":
		return text == "true"
	case "integer", "bigint", "double":
		number, err := strconv.ParseFloat(text, 64)
		isExact := plainType == "double" || len(strings.TrimPrefix(text, "-")) <= exactDigits
		if err == nil && isExact && !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number
		}
	case "date", "timestamp", "timestamptz":
		if instant, err := time.Parse(timeLayouts[plainType], text); err == nil && !instant.Before(firstSheetDay) {
			if plainType == "date" {
				return excelize.Cell{StyleID: p.dayStyle, Value: instant}
			}
			return excelize.Cell{StyleID: p.timeStyle, Value: instant.UTC()}
		}
	}
	return excelize.Cell{StyleID: p.textStyle, Value: text}
}

func (p *xlsxPrinter) end() error {
	if err := p.sheet.Flush(); err != nil {
		return err
	}
	return p.book.Write(p.out)
}
