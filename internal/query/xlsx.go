package query

import (
	"cmp"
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

// styles are a workbook's numbers for them.
type styles struct{ header, text, day, time int }

// printXLSX writes a workbook of one sheet, none of it before the last row is known to fit.
func (r result) printXLSX(out io.Writer) error {
	if len(r.columns) > excelize.MaxColumns {
		return fmt.Errorf("the result has %d columns, and a sheet holds %d; select fewer, or write Parquet",
			len(r.columns), excelize.MaxColumns)
	}
	book := excelize.NewFile()
	defer book.Close() // removes the temporary files of a large sheet
	add := func(style excelize.Style) int {
		id, _ := book.NewStyle(&style) // it refuses none of these
		return id
	}
	const textFormat = 49 // "@": the cell stays text even when it is edited
	s := styles{
		header: add(excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}}),
		text:   add(excelize.Style{NumFmt: textFormat}),
		day:    add(excelize.Style{CustomNumFmt: new("yyyy-mm-dd")}),
		time:   add(excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}),
	}
	widest := len(time.DateTime) // a time that does not fit its column shows as ###
	types, names := make([]string, len(r.columns)), make([]any, len(r.columns))
	for i, c := range r.columns {
		types[i], names[i] = c.plainType(), excelize.Cell{StyleID: s.header, Value: c.Name}
		widest = max(widest, min(uniseg.StringWidth(c.Name), 30))
	}
	sheet, err := book.NewStreamWriter(sheetName)
	if err != nil {
		return err
	}
	if err := cmp.Or(sheet.SetColWidth(1, len(r.columns), float64(widest+1)),
		sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		sheet.SetRow("A1", names)); err != nil {
		return err
	}
	rows := 0
	err = r.eachRow(func(cells []cell) error {
		if rows++; rows >= excelize.TotalRows {
			return fmt.Errorf("the result has over %d rows, which is all that a sheet holds below its header; select "+
				"fewer, or write Parquet", excelize.TotalRows-1)
		}
		values := make([]any, len(cells))
		for i, c := range cells {
			c.text = notXML.ReplaceAllStringFunc(c.text, progress.Printable)
			if len(c.text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.text))) > excelize.TotalCellChars {
				return fmt.Errorf("row %d has over %d characters in %s, which is all that a cell holds; cut it with "+
					"left(), or write Parquet", rows, excelize.TotalCellChars, r.columns[i].Name)
			}
			if !c.isNull {
				values[i] = s.value(c.text, types[i])
			}
		}
		return sheet.SetRow("A"+strconv.Itoa(rows+1), values)
	})
	if err := cmp.Or(err, sheet.Flush()); err != nil {
		return err
	}
	return book.Write(out)
}

// value types a cell. What a sheet could not hold exactly stays text.
func (s styles) value(text, plainType string) any {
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
				return excelize.Cell{StyleID: s.day, Value: instant}
			}
			return excelize.Cell{StyleID: s.time, Value: instant.UTC()}
		}
	}
	return excelize.Cell{StyleID: s.text, Value: text}
}
