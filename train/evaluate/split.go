package evaluate

import (
	"bufio"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// A student's part is the number of their fold, or one of these. A split has one fold, of its test students.
const (
	trainPart      = -1
	validationPart = -2
	splitFold      = 1
)

var (
	studentColumns = []string{"student_id", "user_id", "uid"}
	partsOfSplit   = map[string]int{
		"train": trainPart, "training": trainPart, "test": splitFold, "testing": splitFold,
		"validation": validationPart, "valid": validationPart, "val": validationPart, "dev": validationPart,
	}
)

// Split is a division of the students that the user gives: into numbered folds, or into training and test.
type Split struct {
	Folds    []int // the numbers of those that can be tested, rising
	path     string
	students map[string]listing
}

// listing is what the file says of a student.
type listing struct{ part, line int }

// ReadSplit reads a CSV or TSV file of student_id and either fold or split. Other columns are ignored.
func ReadSplit(path string) (*Split, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if content, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	s := &Split{path: path, students: map[string]listing{}}
	line, err := s.read(newRows(content))
	if parse, isParse := errors.AsType[*csv.ParseError](err); isParse {
		line, err = parse.StartLine, parse.Err
	}
	switch {
	case err != nil && line > 0:
		return nil, fmt.Errorf("%s, line %d: %w", path, line, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// newRows takes the first separator that it meets as the file's.
func newRows(content io.Reader) *csv.Reader {
	text := bufio.NewReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	start, _ := text.Peek(text.Size()) // reading the rows reports any fault
	rows := csv.NewReader(text)
	if at := strings.IndexAny(string(start), ",\t;"); at >= 0 {
		rows.Comma = rune(start[at])
	}
	rows.FieldsPerRecord, rows.ReuseRecord = -1, true
	return rows
}

// read returns the line of an error, or 0 for one of the whole file.
func (s *Split) read(rows *csv.Reader) (line int, err error) {
	header, err := rows.Read()
	if errors.Is(err, io.EOF) {
		return 0, errors.New("the file is empty")
	} else if err != nil {
		return 0, err
	}
	line, _ = rows.FieldPos(0)
	columns, err := findColumns(header)
	if err != nil {
		return line, err
	}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return 0, s.findFolds(columns.hasFolds)
		} else if err != nil {
			return 0, err
		}
		line, _ = rows.FieldPos(0)
		if !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			continue
		}
		id, part, err := columns.parse(row)
		if err != nil {
			return line, err
		}
		if earlier, isListed := s.students[id]; !isListed {
			s.students[strings.Clone(id)] = listing{part, line}
		} else if earlier.part != part {
			return line, fmt.Errorf("line %d puts student %q elsewhere; all of a student's attempts must stay together",
				earlier.line, id)
		}
	}
}

func (s *Split) findFolds(hasFolds bool) error {
	parts := map[int]bool{}
	for _, student := range s.students {
		parts[student.part] = true
	}
	s.Folds = slices.DeleteFunc(slices.Sorted(maps.Keys(parts)), func(part int) bool { return part < 0 })
	switch {
	case len(parts) == 0:
		return errors.New("the file lists no students")
	case hasFolds && len(s.Folds) < 2:
		return fmt.Errorf("every student is in fold %d; expected at least two folds", s.Folds[0])
	case !hasFolds && (!parts[trainPart] || !parts[splitFold]):
		return errors.New(`expected both "train" and "test" in the column "split"`)
	}
	return nil
}

// splitColumns says where a row's cells are.
type splitColumns struct {
	student, part, count int
	hasFolds             bool
}

func findColumns(header []string) (splitColumns, error) {
	for i, name := range header {
		header[i] = strings.ToLower(strings.TrimSpace(name))
	}
	student := -1
	for _, name := range studentColumns {
		if student < 0 {
			student = slices.Index(header, name)
		}
	}
	fold, split := slices.Index(header, "fold"), slices.Index(header, "split")
	switch {
	case student < 0 || max(fold, split) < 0:
		return splitColumns{}, errors.New(`expected a CSV header with "student_id", and one of "fold" and "split"`)
	case min(fold, split) >= 0:
		return splitColumns{}, errors.New(`the header has both "fold" and "split"; expected only one`)
	}
	return splitColumns{student, max(fold, split), len(header), fold >= 0}, nil
}

func (c splitColumns) parse(row []string) (id string, part int, err error) {
	if len(row) != c.count {
		return "", 0, fmt.Errorf("expected %d cells, as in the header, and found %d", c.count, len(row))
	}
	id, value := norm.NFC.String(strings.TrimSpace(row[c.student])), strings.TrimSpace(row[c.part])
	switch {
	case id == "":
		return "", 0, errors.New(`"student_id" is blank`)
	case !utf8.ValidString(id):
		return "", 0, errors.New(`"student_id" is not UTF-8 text`)
	case c.hasFolds:
		fold, err := strconv.ParseUint(strings.TrimSuffix(value, ".0"), 10, 31) // pandas may write 2 as 2.0
		if err != nil {
			return "", 0, fmt.Errorf(`"fold" is %q; expected a whole number from 0 up`, value)
		}
		return id, int(fold), nil
	}
	part, isKnown := partsOfSplit[strings.ToLower(value)]
	if !isKnown {
		return "", 0, fmt.Errorf(`"split" is %q; expected train, validation or test`, value)
	}
	return id, part, nil
}
