// Package format reads the bytes of a file as rows of text under a header.
package format

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

// format is a kind of file that is known by its name.
type format struct {
	name       string // as source_files shows it
	extensions string // parted by spaces
	folder     string // the one that it serves; all that hold tables if empty
	read       func(*File) (Table, error)
}

const delimitedExtensions = ".csv .tsv .tab .txt"

// IsDelimited reports whether the file is named as a table of text lines. In answers, a .txt may be an essay.
func (f *File) IsDelimited() bool {
	extension := strings.ToLower(path.Ext(f.Name))
	return cell.IsListed(delimitedExtensions, extension) && (extension != ".txt" || f.Folder != schema.Answers)
}

// formats are tried in order.
var formats = []format{
	{"text", ".txt", "corpus", readPlainText},
	{"Markdown", ".md .markdown", "corpus", readMarkdown},
	{"essay", essayExtensions, "answers", readEssay},
	{"YAML", ".yaml .yml", "script", readYAMLScript},
	{"JSON", ".json .jsonl .ndjson", "", readJSON},
	{"CSV", delimitedExtensions, "", Delimited},
	{"Parquet", ".parquet .pq", "", readParquet},
	{"xlsx", ".xlsx .xlsm", "", readWorkbook},
}

// ErrExtension is in the error of a file whose name shows none of its folder's formats.
var ErrExtension = errors.New("are not read")

// Table reads the file in the format that its name shows.
func (f *File) Table() (Table, error) {
	extension, known := strings.ToLower(path.Ext(f.Name)), []string(nil)
	for _, candidate := range formats {
		if candidate.folder == "" && f.Folder.HoldsTables() || candidate.folder == f.Folder.Name {
			if cell.IsListed(candidate.extensions, extension) {
				f.Format = candidate.name
				return candidate.read(f)
			}
			known = append(known, strings.Fields(candidate.extensions)...)
		}
	}
	slices.Sort(known)
	return Table{}, fmt.Errorf("files of type %q %w; save it as one of %s",
		extension, ErrExtension, strings.Join(slices.Compact(known), " "))
}
