// Package ownsql reads the queries in a project's sql/ folder, and runs each in a database of its
// own that can reach nothing but the published tables and those of data/tables.
package ownsql

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/sql"
)

// Example is a file of comments alone, which explains the folder and makes no table.
//
//go:embed example.sql
var Example string

const (
	maxFileBytes = 1 << 20
	maxNameBytes = 255 - len(".parquet") // what file systems allow
)

// File is one of the project's queries.
type File struct {
	Path    string // from the project folder
	Table   string
	Text    string
	Problem *Problem // why it makes no table
	IsBlank bool     // it holds only comments
}

// Problem is what is wrong with a file.
type Problem struct {
	Line    int // 0 if it lies in no one line
	Cause   string
	Missing string // the table that the query names and the publication lacks
}

func (p *Problem) Error() string { return p.Cause }

// Complaint names the file, the line and the cause of its problem.
func (f *File) Complaint() string {
	place := f.Path
	if f.Problem.Line > 0 {
		place += fmt.Sprintf(", line %d", f.Problem.Line)
	}
	return progress.Printable(place + ": " + f.Problem.Cause)
}

// Documentation reads the opening comment, whether its lines start with -- or stand in /* */.
func (f *File) Documentation() (table string, columns map[string]string) {
	text := strings.TrimSpace(f.Text)
	if rest, isBlock := strings.CutPrefix(text, "/*"); isBlock {
		block, _, _ := strings.Cut(rest, "*/")
		text = ""
		for line := range strings.Lines(strings.Trim(block, "* \t\n")) {
			text += "-- " + strings.TrimLeft(line, "* \t")
		}
	}
	return sql.OpeningComment(text)
}

// list reads the .sql files in name order, less those that editors and file managers leave about.
func list(root string) (files []*File) {
	entries, err := os.ReadDir(filepath.Join(root, config.SQLDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return []*File{{Path: config.SQLDir, Problem: unreadable(err)}}
	}
	for _, entry := range entries {
		name, extension := entry.Name(), path.Ext(entry.Name())
		if entry.IsDir() || !strings.EqualFold(extension, ".sql") || strings.ContainsAny(name[:1], ".~#") {
			continue
		}
		file := &File{Path: path.Join(config.SQLDir, name), Table: strings.TrimSuffix(name, extension)}
		file.Text, file.Problem = readText(filepath.Join(root, file.Path))
		files = append(files, file)
	}
	return files
}

func readText(path string) (string, *Problem) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", unreadable(err)
	case !info.Mode().IsRegular():
		return "", &Problem{Cause: "it is not a regular file"}
	case info.Size() > maxFileBytes:
		return "", &Problem{Cause: "it is over the limit of 1 MiB for a query"}
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), content)
	}
	if err != nil {
		return "", unreadable(err)
	}
	text := string(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", &Problem{Line: i + 1, Cause: "it is not UTF-8 text; save it as UTF-8"}
		}
	}
	return text, nil
}

func unreadable(err error) *Problem {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return &Problem{Cause: "it cannot be read: " + err.Error()}
}

// nameProblem says why a file can't have its table's name. SQL ignores letter case in names.
func (f *File) nameProblem(files []*File, builtIn []string) *Problem {
	if progress.Printable(f.Table) != f.Table {
		return &Problem{Cause: "its name has a control character or is not UTF-8; rename the file"}
	}
	if len(f.Table) > maxNameBytes {
		return &Problem{Cause: "its name is too long for a Parquet file; shorten it"}
	}
	if slices.ContainsFunc(builtIn, f.Makes) {
		return &Problem{Cause: "a built-in table has this name; rename the file"}
	}
	for _, other := range files {
		if other != f && !other.IsBlank && other.Makes(f.Table) {
			return &Problem{Cause: other.Path + " names the same table; rename one of them"}
		}
	}
	return nil
}

// Makes tells whether the file's table goes by a name.
func (f *File) Makes(table string) bool { return strings.EqualFold(f.Table, table) }
