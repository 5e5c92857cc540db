package format_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

// formatted is a cell with a number format: its code, or its built-in id.
type formatted struct{ value, format any }

// workbookOf saves sheets of rows; prepare may change the workbook first.
func workbookOf(t testing.TB, prepare func(*excelize.File) error, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for s, rows := range sheets {
		name := "Sheet" + strconv.Itoa(s+1)
		_, err := book.NewSheet(name)
		jobtest.Must(t, err)
		for r, row := range rows {
			for c, value := range row {
				cell := string(rune('A'+c)) + strconv.Itoa(r+1)
				if f, ok := value.(formatted); ok {
					var style excelize.Style
					if style.NumFmt, ok = f.format.(int); !ok {
						style.CustomNumFmt = new(f.format.(string))
					}
					id, err := book.NewStyle(&style)
					jobtest.Must(t, err)
					jobtest.Must(t, book.SetCellStyle(name, cell, cell, id))
					value = f.value
				}
				jobtest.Must(t, book.SetCellValue(name, cell, value))
			}
		}
	}
	if prepare != nil {
		jobtest.Must(t, prepare(book))
	}
	saved, err := book.WriteToBuffer()
	jobtest.Must(t, err)
	return saved.String()
}

// withXML replaces a pattern in every part of a workbook.
func withXML(t testing.TB, workbook, pattern, replacement string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	jobtest.Must(t, err)
	var changed bytes.Buffer
	writer := zip.NewWriter(&changed)
	for _, part := range archive.File {
		from, err := part.Open()
		jobtest.Must(t, err)
		content, err := io.ReadAll(from)
		jobtest.Must(t, err)
		to, err := writer.Create(part.Name)
		jobtest.Must(t, err)
		_, err = to.Write(regexp.MustCompile(pattern).ReplaceAllLiteral(content, []byte(replacement)))
		jobtest.Must(t, err)
	}
	jobtest.Must(t, writer.Close())
	return changed.String()
}

func TestWorkbookCells(t *testing.T) {
	rows, want := [][]any{{"Our pupils"}, {}, {"student_id", "class_id"}}, []string(nil)
	for i, c := range []struct {
		cell any
		want string
	}{
		{formatted{46095, 14}, "2026-03-14"},
		{formatted{46095.375, 22}, "2026-03-14 09:00"},
		{formatted{46095.375, `[$-409]dd/mm/yyyy\ h:mm:ss`}, "2026-03-14 09:00:00"},
		{formatted{46095.375 + 7.0/86400, "d mmm"}, "2026-03-14 09:00:07"},
		{formatted{0.5, 21}, "12:00:00"},
		{formatted{"007", 14}, "007"},
		{"1.0", "1.0"},
		{"1e5", "1e5"},
		{formatted{7, "000"}, "007"},
		{formatted{42, `"S-"0000`}, "S-0042"},
		{formatted{12.1, 2}, "12.10"},
		{formatted{12.1, "0.00_ "}, "12.10"},
		{formatted{3, `0.00" points"`}, "3"},
		{formatted{0.999, 2}, "0.999"},
		{formatted{2.5, 1}, "2.5"},
		{formatted{0.5, 9}, "0.5"},
		{formatted{1234, 3}, "1234"},
		{formatted{3, `0" days"`}, "3"},
		{formatted{123456789012, 11}, "123456789012"},
		{int64(1234567890123456789), "1234567890123456789"},
		{0.30000000000000004, "0.3"},
		{true, "TRUE"},
	} {
		rows, want = append(rows, []any{100 + i, c.cell}), append(want, c.want)
	}
	ingesttest.New(t).Write("students/a.xlsx", workbookOf(t, nil, rows)).Run(0, 0).
		Expect("select class_id from roster order by student_id", want...)
}

func TestWorkbookDatesFrom1904(t *testing.T) {
	from1904 := func(book *excelize.File) error {
		return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
	}
	ingesttest.New(t).Write("logs/a.xlsx", workbookOf(t, from1904, [][]any{
		{"student", "item", "correct", "date", "time"}, {"s", "i", false, formatted{46095 - 1462, 14}, formatted{0.375, 21}},
	})).Run(0, 0).Expect("select answered_at, credit = 1 from logged_attempts", "2026-03-14 09:00:00+00 false")
}

func TestWorkbookSheets(t *testing.T) {
	hide := func(book *excelize.File) error { return book.SetSheetVisible("Sheet4", false) }
	ingesttest.New(t).Write("logs/a.xlsx", workbookOf(t, hide,
		[][]any{{"Read me"}},
		[][]any{{"student", "item", "correct"}, {"a", "i", 1}},
		[][]any{{"Class B"}, {"correct", "skill", "problem", "user_id"}, {0, "c", "i", "b"}, {"maybe", "c", "j", "b"}},
		[][]any{{"student", "item", "correct"}, {"hidden", "i", 1}},
	)).Run(0, 1).Expect(ingesttest.Attempts, "a i 1", "b i c 0").Expect(ingesttest.Counts, "4 2 0 1 1")
}

func TestWorkbookFormulas(t *testing.T) {
	book := workbookOf(t, nil, [][]any{{"student", "item", "correct"}, {"a", "i", 9}})
	ingesttest.New(t).Write("logs/a.xlsx", withXML(t, book, "<v>9</v>", "<f>3-2</f><v>1</v>")).
		Write("logs/b.xlsx", withXML(t, book, "<v>9</v>", "<f>3-2</f><v></v>")).
		Run(1, 0).Expect(ingesttest.Attempts, "a i 1").ExpectNote(`"C2" was never calculated`)
}

// Programs other than spreadsheets leave out whatever the standard lets them.
func TestWorkbookWithBareStyles(t *testing.T) {
	book := workbookOf(t, nil, [][]any{{"student", "item", "correct"}, {"a", 7, true}})
	for _, part := range []string{"fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "styleSheet"} {
		t.Run(part, func(t *testing.T) {
			ingesttest.New(t).Write("logs/a.xlsx", withXML(t, book, "<"+part+"[ >].*</"+part+">", "")).Run(0, 0).
				Expect(ingesttest.Attempts, "a 7 1")
		})
	}
}

func TestBadWorkbooks(t *testing.T) {
	book := workbookOf(t, nil, [][]any{{"student", "item", "correct"}, {"a", "i", 1}, {"a", "j", 0}})
	for name, c := range map[string]struct{ content, note string }{
		"cut.xlsx":     {book[:len(book)/2], "damaged"},
		"broken.xlsx":  {withXML(t, book, `<row r="3"`, `<<row r="3"`), "damaged"},
		"swollen.xlsx": {withXML(t, book, "<sheetData>", "<sheetData>"+strings.Repeat(" ", 20<<20)), "expands to over"},
		"deep.xlsx":    {withXML(t, book, "<sheetData>", strings.Repeat("<a>", 200)), "nested"},
		"other.xlsx":   {workbookOf(t, nil, [][]any{{"student", "item"}, {"a", "i"}}), `no column "correct"`},
		"old.xls":      {"any", " .xlsx"},
		"open.ods":     {"any", " .xlsx"},
	} {
		t.Run(name, func(t *testing.T) { ingesttest.New(t).Write("logs/"+name, c.content).Run(1, 0).ExpectNote(c.note) })
	}
}

func TestAMergedCellCoversItsRange(t *testing.T) {
	merge := func(book *excelize.File) (err error) {
		for _, corners := range [][2]string{{"A1", "C1"}, {"A3", "A5"}, {"B4", "B5"}, {"C4", "C5"}, {"A7", "B7"}} {
			err = errors.Join(err, book.MergeCell("Sheet1", corners[0], corners[1]))
		}
		return err
	}
	ingesttest.New(t).Write("logs/a.xlsx", workbookOf(t, merge, [][]any{
		{"Student"}, {"student", "item", "correct"}, {"a", "i", 1}, {nil, "j", 0}, {}, {"b", "i", 1}, {"Total", nil, 1},
	})).Run(0, 0).Expect(ingesttest.Attempts, "a i 1", "a j 0", "b i 1")
}

func TestAMergedStandardCoversItsQuestions(t *testing.T) {
	merge := func(book *excelize.File) error { return book.MergeCell("Sheet1", "B1", "C1") }
	ingesttest.New(t).Write("logs/a.xlsx", workbookOf(t, merge, [][]any{
		{"Standard", "sums"}, {"Student", "Q1 /2", "Q2 /2"}, {"ann", 1, 2},
	})).Run(0, 0).Expect(ingesttest.Attempts, "ann a / Q1 sums 0.5", "ann a / Q2 sums 1")
}
