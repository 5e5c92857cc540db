package ingest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const essayExtensions = ".txt .md .markdown"

// essay is a file that holds one answer: Q1/ann.txt is the answer Q1/ann, by ann, to Q1.
type essay struct{ row []string }

func openEssay(s source) (container, error) {
	extension := path.Ext(s.name)
	isPlain := strings.EqualFold(extension, ".txt")
	if isPlain && isTable(s) {
		s.format = "CSV"
		return openDelimited(s)
	}
	if s.subfolder == "" {
		return nil, errors.New("an essay goes in a folder named for its question, as in data/answers/Q1/ann.txt; " +
			"a table needs the columns answer_id, question_id and text")
	}
	for other := range strings.FieldsSeq(essayExtensions) {
		twin := strings.TrimSuffix(s.file.Name(), extension) + other
		if _, err := os.Stat(twin); err == nil && !strings.EqualFold(other, extension) {
			return nil, fmt.Errorf("a %s file beside it has the same name, and one essay would replace the other; remove or rename one", other)
		}
	}
	if strings.Count(s.name, "/") > 1 && hasNamesake(s.file.Name()) {
		return nil, errors.New("an essay's file name is its student's id, and a folder beside this one has a file of the same name; " +
			"name each file for its student")
	}
	s.isPlatform = true // input.columns is not meant for this header
	s.usesPath = true
	read := markdownEssay
	if isPlain {
		read = plainEssay
	}
	text, err := read(s)
	id := strings.TrimSuffix(s.name, extension)
	return &essay{[]string{id, s.subfolder, path.Base(id), text}}, err
}

// hasNamesake finds the layout Q1/ann/essay.txt, Q1/bo/essay.txt, which would give one student every essay.
func hasNamesake(file string) bool {
	own := filepath.Dir(file)
	folders, _ := os.ReadDir(filepath.Dir(own)) // the listing of the inputs has just read it
	return slices.ContainsFunc(folders, func(folder os.DirEntry) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(own), folder.Name(), filepath.Base(file)))
		return err == nil && folder.Name() != filepath.Base(own)
	})
}

// isTable reports whether a line near the top names two or more of the folder's columns.
func isTable(s source) (is bool) {
	_ = s.reread(func(s source) error { // whatever is wrong with the file, the main reading reports
		table, err := openDelimited(s)
		is = err == nil && s.fit(table.header()) >= 2
		return err
	})
	return is
}

func plainEssay(s source) (string, error) {
	text, err := newLines(s).all(maxRowBytes)
	return string(text), err
}

func markdownEssay(s source) (string, error) {
	paragraphs, err := openMarkdown(s)
	var text strings.Builder
	for err == nil {
		var cells []string
		if cells, _, err = paragraphs.next(); err == nil {
			text.WriteString(cells[len(cells)-1] + "\n\n")
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return text.String(), err
}

func (e *essay) header() []string { return []string{"answer_id", "question_id", "student_id", "text"} }

func (e *essay) next() ([]string, int, error) {
	row := e.row
	if row == nil {
		return nil, 0, io.EOF
	}
	e.row = nil
	return row, 1, nil
}
