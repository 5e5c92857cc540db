package evaluate

import (
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"os"
	"slices"
	"testing"
)

func readSplit(t *testing.T, name, content string) (*Split, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadSplit(name)
}

func TestFoldsAreReadAsToolsWriteThem(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte("student_id,fold\n007,3\nzoé,0\n"))
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"pandas.csv":    ",student_id,fold\n0,007,3.0\n1,zoé,0.0\n",
		"excel.csv":     "\ufeffStudent_ID;Fold\r\n 007 ;3\r\nzoe\u0301;0\r\n;\r\n",
		"log.tsv":       "fold\tuid\tconcepts\n3\t007\t1,2\n0\tzoé\t4\n3\t007\t5\n",
		"packed.csv.gz": packed.String(),
	} {
		split, err := readSplit(t, name, content)
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(split.students, map[string]listing{"007": {3, 2}, "zoé": {0, 3}}) ||
			!slices.Equal(split.Folds, []int{0, 3}) {
			t.Errorf("%s: %+v", name, split)
		}
	}
}

func TestABadSplitNamesItsLineAndCause(t *testing.T) {
	const folds, split = "student_id,fold\n", "student_id,split\n"
	for content, want := range map[string]string{
		"":                         `: the file is empty`,
		folds:                      `: the file lists no students`,
		"a,1\n":                    `, line 1: expected a CSV header with "student_id", and one of "fold" and "split"`,
		"uid,fold,split\n":         `, line 1: the header has both "fold" and "split"; expected only one`,
		folds + "a,1\n\nb,-1\n":    `, line 4: "fold" is "-1"; expected a whole number from 0 up`,
		folds + "a,\n":             `, line 2: "fold" is ""; expected a whole number from 0 up`,
		folds + ",1\n":             `, line 2: "student_id" is blank`,
		folds + "zo\xe9,1\n":       `, line 2: "student_id" is not UTF-8 text`,
		folds + "a\n":              `, line 2: expected 2 cells, as in the header, and found 1`,
		folds + "\"a,1\nb,2\n":     `, line 2: extraneous or missing " in quoted-field`,
		folds + "a,1\nb,1\n":       `: every student is in fold 1; expected at least two folds`,
		folds + "a,1\na,2\n":       `, line 3: line 2 puts student "a" elsewhere; all of a student's attempts must stay together`,
		split + "a,Train\nb,val\n": `: expected both "train" and "test" in the column "split"`,
	} {
		if _, err := readSplit(t, "a.csv", content); err == nil || err.Error() != "a.csv"+want {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
