package format

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const essayExtensions = ".txt .md .markdown"

// readEssay reads a file that holds one answer: Q1/ann.txt is the answer Q1/ann, by ann, to Q1.
func readEssay(f *File) (Table, error) {
	extension := path.Ext(f.Name)
	isPlain := strings.EqualFold(extension, ".txt")
	if isPlain { // it is a table if a line near the top names two or more of the folder's columns
		if table, err := Delimited(f); err == nil && f.Fit(table.Header) >= 2 {
			f.Format = "CSV"
			return table, nil
		}
	}
	if err := checkEssayPath(f, extension); err != nil {
		return Table{}, err
	}
	f.HasOwnHeader, f.UsesPath = true, true
	id := strings.TrimSuffix(f.Name, extension)
	essay := func(text string) Table {
		return tableOf([]string{"answer_id", "question_id", "student_id", "text"},
			Row{Cells: []string{id, f.subfolder(), path.Base(id), text}, Line: 1})
	}
	if isPlain {
		text, err := f.Lines().all(MaxRowBytes)
		return essay(string(text)), err
	}
	paragraphs, err := markdownParagraphs(f)
	return essay(strings.Join(paragraphs, "\n\n")), err
}

func checkEssayPath(f *File, extension string) error {
	if f.subfolder() == "" {
		return errors.New("an essay goes in a folder named for its question, as in data/answers/Q1/ann.txt; " +
			"a table needs the columns answer_id, question_id and text")
	}
	for other := range strings.FieldsSeq(essayExtensions) {
		twin := strings.TrimSuffix(f.File.Name(), extension) + other
		if _, err := os.Stat(twin); err == nil && !strings.EqualFold(other, extension) {
			return fmt.Errorf("a %s file beside it has the same name, and one essay would replace the other; "+
				"remove or rename one", other)
		}
	}
	if strings.Count(f.Name, "/") > 1 && hasNamesake(f.File.Name()) {
		return errors.New("an essay's file name is its student's id, and a folder beside this one has a file " +
			"of the same name; name each file for its student")
	}
	return nil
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
