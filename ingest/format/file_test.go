package format

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"

	"tracebook/internal/job/jobtest"
)

func TestGzipExpansionIsLimited(t *testing.T) {
	if _, err := io.ReadAll(&expansion{strings.NewReader("12345"), 4}); err == nil {
		t.Error("the stream passed its limit")
	}
}

// FuzzDelimited holds that reading ends, and gives each row a line of its own.
func FuzzDelimited(f *testing.F) {
	f.Add("a,b\n\"1\n2\",\"\"\"\n\"x\"y,\"\r\n3,4")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "a.csv")
		jobtest.Must(t, os.WriteFile(path, []byte(text), 0o600))
		options := Options{Charset: encoding.Nop, Fit: func([]string) int { return 0 }}
		file, err := options.Open(path, "a.csv", int64(len(text)))
		jobtest.Must(t, err)
		defer file.Close()
		if table, err := Delimited(file); err == nil {
			last := 0
			_ = table.Rows(func(row Row) error {
				if row.Line <= last || row.Line > len(text) {
					t.Fatalf("line %d after %d", row.Line, last)
				}
				last = row.Line
				return nil
			})
		}
	})
}
