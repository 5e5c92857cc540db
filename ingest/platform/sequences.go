package platform

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// Knowledge-tracing research code writes sequences: a block of lines for each student.

// blockShape says which line of a block holds what. 0, the line that names the block, means none.
type blockShape struct {
	size, items, concepts, answers, times int
	head                                  *regexp.Regexp
}

var (
	studentAndCount = regexp.MustCompile(`^[^,{\[]+, *\d+$`)
	blockShapes     = []blockShape{
		{size: 3, concepts: 1, answers: 2, head: regexp.MustCompile(`^\d+$`)},
		{size: 4, items: 1, concepts: 2, answers: 3, head: regexp.MustCompile(`^\d+(,[^,]+)?$`)},
		{size: 6, items: 1, concepts: 2, answers: 3, times: 4, head: studentAndCount},
		{size: 7, items: 1, concepts: 2, answers: 3, times: 4, head: studentAndCount},
	}
)

// A shape is chosen on so many lines, a whole number of blocks of every shape, or so many bytes.
const (
	shapeLines = 84
	shapeBytes = 8 * format.MaxRowBytes
)

func trimList(line string) string { return strings.TrimRight(strings.TrimSpace(line), ", ") }

func startsWithSequence(start string) bool {
	var top []string
	for line := range strings.FieldsFuncSeq(start, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = trimList(line); line != "" && len(top) < shapeLines {
			top = append(top, line)
		}
		begins := func(b blockShape) bool { return b.head.MatchString(top[0]) }
		if len(top) == 1 && !slices.ContainsFunc(blockShapes, begins) {
			return false
		}
	}
	mayGoOn := len(start) > format.StartBytes/2 && len(top) > 1 && len(top) <= 7 // the first block, past the start
	return mayGoOn || shapeOf(top).size > 0
}

// shapeOf gives the shape whose sound blocks cover most of the lines, or a shape of size 0.
func shapeOf(top []string) (best blockShape) {
	most := 0
	for _, shape := range blockShapes {
		if len(top) == 0 || !shape.head.MatchString(top[0]) {
			continue
		}
		covered := 0
		for block := range slices.Chunk(top, shape.size) {
			if _, err := shape.split(block); err == nil {
				covered += shape.size
			}
		}
		if covered > most {
			best, most = shape, covered
		}
	}
	return best
}

// split gives a block's lines as lists. One that is only NA is left nil.
func (b blockShape) split(block []string) ([][]string, error) {
	if len(block) < b.size {
		return nil, fmt.Errorf("the file ends after %d of its lines", len(block))
	}
	if !b.head.MatchString(block[0]) {
		return nil, errors.New("its first line is not like that of the first block; a line may be missing above")
	}
	lists := cell.Map(block, func(line string) []string { return cell.Map(strings.Split(line, ","), strings.TrimSpace) })
	answers := lists[b.answers]
	isOdd := func(answer string) bool { a := wholeID(answer); return a != "0" && a != "1" && a != "-1" }
	if i := slices.IndexFunc(answers, isOdd); i >= 0 {
		return nil, fmt.Errorf("answer %d is %.40q; expected 1 or 0", i+1, answers[i])
	}
	for i := 1; i < b.size; i++ {
		if block[i] == "NA" {
			lists[i] = nil
		} else if len(lists[i]) != len(answers) {
			return nil, fmt.Errorf("its line %d has %d values, for %d answers", i+1, len(lists[i]), len(answers))
		}
	}
	return lists, nil
}

// nextLines gives up to n lines that are not empty, and the number of the first.
func nextLines(lines *format.Lines, n int) (block []string, first int, err error) {
	for size := 0; len(block) < n && size < shapeBytes; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) && block != nil {
			break
		} else if err != nil {
			return nil, 0, err
		}
		if line = trimList(line); line != "" {
			block, size, first = append(block, line), size+len(line), cmp.Or(first, lines.Number)
		}
	}
	return block, first, nil
}

// sequences gives a row for each answer of each block.
type sequences struct {
	blockShape
	file      *format.File
	studentAt int    // in a block's first line; -1 if students have no ids
	prefix    string // of the ids made for such students
}

func readSequences(f *format.File) (format.Table, error) {
	s := &sequences{file: f}
	if err := s.survey(); err != nil {
		return format.Table{}, err
	}
	f.Format = fmt.Sprintf("%d-line sequences", s.size)
	lines := map[string]int{"item_id": s.items, "concept_id": s.concepts, "correct": s.answers, "answered_at": s.times}
	for column, line := range lines {
		if line > 0 {
			f.Uses(column, fmt.Sprintf("line %d of each block", line+1))
		}
	}
	f.Uses("position", "the order in each block")
	if f.Uses("student_id", "line 1 of each block"); s.studentAt < 0 {
		f.Uses("student_id", "the block's number")
	}
	header := []string{"student_id", "item_id", "concept_id", "correct", "answered_at", "position"}
	return format.Table{Header: header, Rows: s.rows}, nil
}

// survey settles the shape, and who the students are. Those without ids are named after the
// file's content, so that a copy has the same students and any other file has others.
func (s *sequences) survey() error {
	lines := s.file.Lines()
	top, _, err := nextLines(lines, shapeLines)
	if err != nil {
		return err
	}
	if s.blockShape = shapeOf(top); s.size == 0 {
		return errors.New("it begins like a file of sequences, but has no blocks of 3, 4, 6 or 7 lines")
	}
	if strings.Contains(top[0], ",") {
		for block := range slices.Chunk(top, s.size) {
			// Four-line files give an index and the student, unless the second number is always the count.
			lists, err := s.split(block)
			if err == nil && s.size == 4 && cell.At(lists[0], 1) != strconv.Itoa(len(lists[s.answers])) {
				s.studentAt = 1
			}
		}
		return nil
	}
	hash := xxh3.New()
	for ; err == nil; top, _, err = nextLines(lines, 1) {
		_, _ = hash.WriteString(strings.Join(top, "\n") + "\n") // a hash takes every write
	}
	s.studentAt, s.prefix = -1, fmt.Sprintf("%012x", hash.Sum64()>>16)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// rows gives up the file at a bad block, since a lost line would shift all that follow.
func (s *sequences) rows(visit format.Visit) error {
	lines, positions, tagged := s.file.Lines(), map[string]int{}, map[string]bool{}
	for number := 1; ; number++ {
		block, line, err := nextLines(lines, s.size)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		lists, err := s.split(block)
		if err != nil {
			return format.ErrorAt(line, "a block of %d lines begins here, but %w", s.size, err)
		}
		student := cell.At(lists[0], s.studentAt)
		if lists[0] = nil; s.studentAt < 0 {
			student = s.prefix + "-" + strconv.Itoa(number)
		}
		for at, answer := range lists[s.answers] {
			repeats := func(line int) bool { return cell.At(lists[line], at) == cell.At(lists[line], at-1) }
			item, concept, time := cell.At(lists[s.items], at), cell.At(lists[s.concepts], at), cell.At(lists[s.times], at)
			// Four-line files write an answer once for each concept; longer blocks join concepts with "_".
			if s.size != 4 || !repeats(s.items) || !repeats(s.answers) || tagged[concept] {
				positions[student]++
				clear(tagged)
			}
			if tagged[concept] = true; s.size > 4 {
				concept = strings.ReplaceAll(concept, "_", schema.ConceptSeparator)
			}
			row := format.Row{Line: line, Err: schema.ErrSkip}
			if answer != "-1" { // padding
				row.Cells, row.Err = []string{student, item, concept, answer, time, strconv.Itoa(positions[student])}, nil
			}
			if err := visit(row); err != nil {
				return err
			}
		}
	}
}
