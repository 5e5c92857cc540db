package ingest

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

// sequences are the files of knowledge-tracing research code: a block of lines for each student.
var sequences = &platform{name: "sequences", folders: "logs", hasStart: startsWithSequence, fromText: openSequences}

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
	shapeBytes = 8 * maxRowBytes
)

func trimList(line string) string { return strings.TrimRight(strings.TrimSpace(line), ", ") }

func startsWithSequence(start string) bool {
	top := each(strings.FieldsFunc(start, func(r rune) bool { return r == '\n' || r == '\r' }), trimList)
	top = slices.DeleteFunc(top, func(line string) bool { return line == "" })
	if len(start) > startBytes/2 && len(top) > 1 && len(top) <= 7 { // the first block may go on past the start
		return slices.ContainsFunc(blockShapes, func(b blockShape) bool { return b.head.MatchString(top[0]) })
	}
	return shapeOf(top[:min(len(top), shapeLines)]).size > 0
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
	lists := each(block, func(line string) []string { return each(strings.Split(line, ","), strings.TrimSpace) })
	answers := lists[b.answers]
	if i := slices.IndexFunc(answers, func(answer string) bool { a := wholeID(answer); return a != "0" && a != "1" && a != "-1" }); i >= 0 {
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

// sequenceFile gives a row for each answer of each block.
type sequenceFile struct {
	blockShape
	lines     *lines
	studentAt int    // in a block's first line; -1 if students have no ids
	prefix    string // of the ids made for such students
	blocks    int
	positions map[string]int // by student, the last given

	student  string
	lists    [][]string
	line, at int             // the block's line, and the next answer in it
	tagged   map[string]bool // the concepts of the last attempt
}

// nextLines gives up to n lines that are not empty, and the number of the first.
func (f *sequenceFile) nextLines(n int) (block []string, first int, err error) {
	for size := 0; len(block) < n && size < shapeBytes; {
		line, err := f.lines.next()
		if errors.Is(err, io.EOF) && block != nil {
			break
		} else if err != nil {
			return nil, 0, err
		}
		if line = trimList(line); line != "" {
			if block == nil {
				first = f.lines.number
			}
			block, size = append(block, line), size+len(line)
		}
	}
	return block, first, nil
}

func openSequences(s source) (container, error) {
	f := &sequenceFile{positions: map[string]int{}, tagged: map[string]bool{}}
	if err := s.reread(f.survey); err != nil {
		return nil, err
	}
	f.lines = newLines(s)
	s.format = fmt.Sprintf("%d-line sequences", f.size)
	for column, line := range map[string]int{"item_id": f.items, "concept_id": f.concepts, "correct": f.answers, "answered_at": f.times} {
		if line > 0 {
			s.uses(column, fmt.Sprintf("line %d of each block", line+1))
		}
	}
	s.uses("position", "the order in each block")
	s.uses("student_id", "line 1 of each block")
	if f.studentAt < 0 {
		s.uses("student_id", "the block's number")
	}
	return f, nil
}

// survey settles the shape, and who the students are. Those without ids are named after the
// file's content, so that a copy has the same students and any other file has others.
func (f *sequenceFile) survey(s source) error {
	f.lines = newLines(s)
	top, _, err := f.nextLines(shapeLines)
	if err != nil {
		return err
	}
	if f.blockShape = shapeOf(top); f.size == 0 {
		return errors.New("it begins like a file of sequences, but has no blocks of 3, 4, 6 or 7 lines")
	}
	if strings.Contains(top[0], ",") {
		for block := range slices.Chunk(top, f.size) {
			// Four-line files give an index and the student, unless the second number is always the count.
			if lists, err := f.split(block); err == nil && f.size == 4 && textAt(lists[0], 1) != strconv.Itoa(len(lists[f.answers])) {
				f.studentAt = 1
			}
		}
		return nil
	}
	hash := xxh3.New()
	for ; err == nil; top, _, err = f.nextLines(1) {
		_, _ = hash.WriteString(strings.Join(top, "\n") + "\n") // a hash takes every write
	}
	f.studentAt, f.prefix = -1, fmt.Sprintf("%012x", hash.Sum64()>>16)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (f *sequenceFile) header() []string {
	return []string{"student_id", "item_id", "concept_id", "correct", "answered_at", "position"}
}

// nextBlock gives up the file at a bad block, since a lost line would shift all that follow.
func (f *sequenceFile) nextBlock() error {
	block, line, err := f.nextLines(f.size)
	if err != nil {
		return err
	}
	if f.lists, err = f.split(block); err != nil {
		return lineError{fmt.Errorf("a block of %d lines begins here, but %w", f.size, err), line}
	}
	f.blocks++
	f.student, f.line, f.at = textAt(f.lists[0], f.studentAt), line, 0
	if f.studentAt < 0 {
		f.student = f.prefix + "-" + strconv.Itoa(f.blocks)
	}
	f.lists[0] = nil
	return nil
}

func (f *sequenceFile) next() ([]string, int, error) {
	if f.lists == nil || f.at == len(f.lists[f.answers]) {
		if err := f.nextBlock(); err != nil {
			return nil, f.lines.number, err
		}
	}
	value := func(line int) string { return textAt(f.lists[line], f.at) }
	repeats := func(line int) bool { return value(line) == textAt(f.lists[line], f.at-1) }
	item, concept, answer, at := value(f.items), value(f.concepts), value(f.answers), value(f.times)
	// Four-line files write an answer once for each concept; longer blocks join concepts with "_".
	if f.size != 4 || !repeats(f.items) || !repeats(f.answers) || f.tagged[concept] {
		f.positions[f.student]++
		clear(f.tagged)
	}
	f.tagged[concept] = true
	f.at++
	if answer == "-1" { // padding
		return nil, f.line, errSkip
	}
	if f.size > 4 {
		concept = strings.ReplaceAll(concept, "_", conceptSeparator)
	}
	return []string{f.student, item, concept, answer, at, strconv.Itoa(f.positions[f.student])}, f.line, nil
}
