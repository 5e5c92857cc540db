package reports

import (
	"strings"

	"tracebook/internal/store"
)

// withoutGlob keeps DuckDB from reading a path as a pattern, which another project might match.
var withoutGlob = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// readParquet is the SQL for the rows of those files in a folder that match a pattern.
func readParquet(folder, pattern string) string {
	return "read_parquet(" + store.Literal(withoutGlob.Replace(folder)+"/"+pattern) + ", hive_partitioning = false)"
}
