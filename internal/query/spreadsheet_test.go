package query

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tracebook/internal/job/jobtest"
)

func TestXLSXKeepsTextAndTypesTheRest(t *testing.T) {
	const text, number, boolean = excelize.CellTypeInlineString, excelize.CellTypeUnset, excelize.CellTypeBool
	db := jobtest.New(t).DB
	for _, c := range []struct {
		value, want string
		kind        excelize.CellType
	}{
		{"'=1+1'", "=1+1", text}, {"'+1'", "+1", text}, {"'-1'", "-1", text}, {"'@a'", "@a", text}, {"'007'", "007", text},
		{"' <b>&分' || chr(10)", " <b>&分\n", text}, {"'_x0041_'", "_x0041_", text}, {"'a' || chr(27)", `a\u001b`, text},
		{"repeat('é', 32767)", strings.Repeat("é", 32767), text},
		{"-7", "-7", number}, {"0.25", "0.25", number}, {"null", "", number}, {"true", "TRUE", boolean},
		{"1234567890123456789", "1234567890123456789", text}, {"'nan'::double", "nan", text},
		{"timestamptz '2026-03-04 10:00:00.25+02'", "2026-03-04 08:00:00", number},
		{"date '2026-03-04'", "2026-03-04", number}, {"date '1850-01-01'", "1850-01-01", text},
	} {
		var out bytes.Buffer
		jobtest.Must(t, Print(t.Context(), db, "select "+c.value+" as v", "xlsx", &out))
		book, err := excelize.OpenReader(&out)
		jobtest.Must(t, err)
		got, _ := book.GetCellValue(sheetName, "A2")
		kind, _ := book.GetCellType(sheetName, "A2")
		if formula, _ := book.GetCellFormula(sheetName, "A2"); got != c.want || kind != c.kind || formula != "" {
			t.Errorf("%s became %.40q, of type %d, with formula %q", c.value, got, kind, formula)
		}
	}
}

func TestXLSXRefusesWhatASheetCannotHold(t *testing.T) {
	db := jobtest.New(t).DB
	for statement, want := range map[string]string{
		"select null from range(1048576)": "over 1048575 rows",
		"select repeat('😀', 16384)":       "over 32767 characters",
	} {
		var out bytes.Buffer
		if err := Print(t.Context(), db, statement, "xlsx", &out); err == nil || !strings.Contains(err.Error(), want) ||
			out.Len() > 0 {
			t.Errorf("%s: %v, after %d bytes", statement, err, out.Len())
		}
	}
	if err := (result{columns: make([]column, 16385)}).printXLSX(io.Discard); err == nil ||
		!strings.Contains(err.Error(), "16385 columns") {
		t.Errorf("too many columns: %v", err)
	}
}

func TestSpreadsheetCSVHoldsNoFormula(t *testing.T) {
	var out strings.Builder
	jobtest.Must(t, Print(t.Context(), jobtest.New(t).DB,
		`select '=1+1' as "@a", '007' b, '70' c, -1 d, 'x;=1' e, null::text f`, SpreadsheetCSV, &out))
	if want := "\ufeff" + `"'@a","b","c","d","e","f"` + "\n" + `"'=1+1","'007","70",-1,"x;'=1",` +
		"\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
