package query

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tracebook/internal/store"
)

// plainTypes are those that every BI tool and DuckDB 1.x can read, each with the types that become it.
// A timestamp without a zone gets none: it may be a local time, and no instant.
var plainTypes = []struct {
	name string
	from *regexp.Regexp
}{
	{"boolean", regexp.MustCompile(`^BOOLEAN$`)},
	{"integer", regexp.MustCompile(`^(U?(TINY|SMALL)INT|INTEGER)$`)},
	{"bigint", regexp.MustCompile(`^(U?(BIG|HUGE)INT|UINTEGER|DECIMAL\(\d+, ?0\))$`)},
	{"double", numberType},
	{"date", regexp.MustCompile(`^DATE$`)},
	{"timestamptz", regexp.MustCompile(`^TIMESTAMP(TZ\w*|.* WITH TIME ZONE)$`)},
	{"timestamp", regexp.MustCompile(`^TIMESTAMP(_\w+)?$`)},
}

func (c column) plainType() string {
	for _, plain := range plainTypes {
		if plain.from.MatchString(c.Type) {
			return plain.name
		}
	}
	return "text"
}

// Parquet runs one SELECT on a confined database, and returns the path of a Parquet file of its
// rows, in plain types. The file is in the spill folder, the only place that the database may write.
func Parquet(ctx context.Context, db *store.DB, statement string) (path string, err error) {
	columns, err := describe(ctx, db, statement)
	if err != nil {
		return "", err
	}
	values := make([]string, len(columns))
	for i, c := range columns {
		value := fmt.Sprintf("#%d", i+1)
		if nestedType.MatchString(c.Type) {
			value = "to_json(" + value + ")"
		}
		values[i] = value + "::" + c.plainType() + " as " + store.Identifier(c.Name)
	}
	spill, err := store.SelectOne[string](ctx, db, "select current_setting('temp_directory')")
	if err != nil {
		return "", err
	}
	path = filepath.Join(spill, "result.parquet")
	return path, db.ToParquet(ctx, "(select "+strings.Join(values, ", ")+source+")", path, store.Params{"sql": statement})
}

func printParquet(ctx context.Context, db *store.DB, statement string, to io.Writer) error {
	path, err := Parquet(ctx, db, statement)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}
