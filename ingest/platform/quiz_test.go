package platform_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding"

	"tracebook/ingest/format"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
	"tracebook/internal/job/jobtest"
)

// Whatever the file, a quiz report's reader ends, and its rows fit its header.
func FuzzQuizReports(f *testing.F) {
	f.Add(moodleGrades)
	f.Add("name,id,section,submitted,1: Why?,1,a,b,c\nAnn,7,A,2026-03-04,It is so.,1,1,0,1\n")
	f.Add("ID,ItemID,ItemType,Why?,EarnedPoints,Status\n7,1,essay,So.,1,Graded\n")
	f.Fuzz(func(t *testing.T, content string) {
		path := filepath.Join(t.TempDir(), "a.csv")
		jobtest.Must(t, os.WriteFile(path, []byte(content), 0o600))
		for _, folder := range []string{"logs", "answers", "ratings", "script"} {
			options := format.Options{Folder: schema.Named(folder), Charset: encoding.Nop}
			options.Fit = func([]string) int { return 3 }
			file, err := options.Open(path, "a.csv", int64(len(content)))
			jobtest.Must(t, err)
			defer file.Close()
			if table, err := platform.Read(file); err == nil && file.HasOwnHeader {
				_ = table.Each(func(cells []string, _ int) {
					if len(cells) != len(table.Header) {
						t.Fatalf("%q under %q", cells, table.Header)
					}
				})
			}
		}
	})
}
