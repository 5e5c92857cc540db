package sql

import (
	"path"
	"regexp"
	"slices"
)

var publishedTable = regexp.MustCompile(`\bsnapshot\.(\w+)`)

// MartsRead lists the marts that a mart reads, as snapshot.<table>, and that must be made before it.
func MartsRead(mart string) []string {
	var read []string
	for _, match := range publishedTable.FindAllStringSubmatch(Text(mart), -1) {
		read = append(read, path.Join("marts", match[1]))
	}
	slices.Sort(read)
	return slices.Compact(read)
}
