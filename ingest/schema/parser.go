package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tracebook/ingest/cell"
)

const (
	aNumber   = "a number such as 1234 or 2.5, with no mark between thousands"
	allDigits = "all its digits, which a spreadsheet has rounded away; export the column as text"
)

var (
	// ErrSkip marks a row that holds nothing to load.
	ErrSkip = errors.New("nothing to load")

	// ErrNoMark marks a row that is skipped only because its mark is blank.
	ErrNoMark = fmt.Errorf("no mark, so %w", ErrSkip)

	// ErrOtherHeader marks the row at which one export is joined to another.
	ErrOtherHeader = errors.New(
		"a second header begins here, with other columns than the first; put each export in a file of its own")
)

// Parser turns the rows of one file into values of the folder's columns.
type Parser struct {
	*Layout
	Calendar *cell.Calendar

	anyRow        func(test func(cells []string) bool) bool
	hasBareClocks func() bool
	rule          rule
	row           []cell.Value
	concept       int      // the place of concept_id in row, or -1
	names         []string // the header, without space around its names
	lastID        string   // a first cell that is none of them

	elapsed      *elapsedTimes // nil unless a log's times are counted from its start
	loneConcepts func() map[string]bool
	subgroups    []*subgroup
	roles        []int // the places that may say that a person is no student
}

// NewParser takes anyRow, which reads the file anew up to a row that passes a test.
func NewParser(l *Layout, zone *time.Location, dateOrder string, anyRow func(func([]string) bool) bool) *Parser {
	p := &Parser{Layout: l, anyRow: anyRow, row: make([]cell.Value, len(l.sources)), concept: l.folder.Index("concept_id")}
	p.names, p.hasBareClocks = cell.Map(l.header, strings.TrimSpace), sync.OnceValue(p.findBareClocks)
	p.Calendar = cell.NewCalendar(zone, dateOrder, func(test func(string) bool) bool {
		column := slices.IndexFunc(l.folder.Columns, func(c Column) bool { return c.Kind == cell.Time })
		return anyRow(func(cells []string) bool { return test(p.text(cells, column)) })
	})
	p.loneConcepts = sync.OnceValue(p.findLoneConcepts)
	if l.folder == Logs {
		p.elapsed = p.findElapsedTimes()
	} else if l.folder.HasSubgroups && l.Check() == nil {
		p.roles = rolePlaces(l.folded)
		p.subgroups = p.findSubgroups()
	}
	if p.rule = func([]cell.Value) error { return nil }; l.folder.newRule != nil {
		p.rule = l.folder.newRule(p)
	}
	return p
}

// Parse reads a row, for Emit. Its error is ErrSkip, or says why the row is rejected. ErrOtherHeader and
// cell.ErrAmbiguousDate are faults of the whole file.
func (p *Parser) Parse(cells []string) error {
	if isTable := p.folder.Template != ""; isTable && cell.IsFiller(cells) || !isTable && cell.IsBlank(cells) {
		return ErrSkip
	}
	if err := p.checkRepeatedHeader(cells); err != nil {
		return err
	}
	if p.roles != nil && p.isNoStudent(cells) {
		return ErrSkip
	}
	clear(p.row)
	for column, source := range p.sources {
		if source >= 0 {
			if err := p.parseCell(column, p.text(cells, column)); err != nil {
				return err
			}
		}
	}
	err := p.rule(p.row)
	if errors.Is(err, ErrSkip) && p.folder.IsFacts && len(cells) <= slices.Max(p.sources) {
		return fmt.Errorf("the row has no mark, and only %d of the header's %d fields; "+
			"it may be cut short or use another separator", len(cells), len(p.header))
	}
	return err
}

func (p *Parser) parseCell(i int, text string) (err error) {
	column, value, hasControl := &p.folder.Columns[i], &p.row[i], holdsControl(text)
	if hasControl && i == p.concept && strings.Contains(text, ConceptSeparator) {
		concepts := slices.DeleteFunc(cell.Map(strings.Split(text, ConceptSeparator), cell.Tidy), cell.Label.IsMissing)
		slices.Sort(concepts)
		text = strings.Join(slices.Compact(concepts), ConceptSeparator)
	}
	switch isID := column.Kind == cell.Identifier || column.Kind == cell.Label; {
	case column.Kind.IsMissing(text):
		if column.isRequired {
			return p.unexpected(i, text, "a value")
		}
	case hasControl && strings.Contains(text, "\x00"):
		return fmt.Errorf("%q holds a zero byte, which is no text", column.Name)
	case hasControl && isID && strings.Contains(text, "\n"):
		return fmt.Errorf("%q runs over %d lines, none of which was loaded; look for stray quotation marks",
			column.Name, strings.Count(text, "\n")+1)
	case (isID && !column.IsUnstaged || column.Kind == cell.Time) && cell.IsRounded(text):
		return p.unexpected(i, text, allDigits)
	case isID && cell.IsFormulaError(text):
		return p.unexpected(i, text, "a value, and not the error of a spreadsheet's formula")
	case column.Kind == cell.Time && p.elapsed != nil:
		if value.Number, value.IsSet = cell.ParseNumber(text); !value.IsSet {
			return p.unexpected(i, text, "a time counted from the start: "+aNumber)
		}
	case column.Kind == cell.Time:
		if *value, err = p.Calendar.Parse(text); errors.Is(err, cell.ErrNoTime) {
			return p.unexpected(i, text, "a time such as 2026-03-14 09:30:00")
		}
	case column.Kind == cell.Number:
		value.Text = text
		if value.Number, value.IsSet = cell.ParseNumber(text); !value.IsSet && column.Name == "score" {
			value.Number, _, value.IsSet = cell.ParseFraction(text)
		} else if percent, isPercent := strings.CutSuffix(text, "%"); isPercent && column.Name == "pass_share" {
			value.Number, value.IsSet = cell.ParseNumber(strings.TrimSpace(percent))
			value.Number /= 100
		}
		if !value.IsSet {
			return p.unexpected(i, text, aNumber)
		}
	default:
		value.Text, value.IsSet = text, true
	}
	return err
}

func holdsControl(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' {
			return true
		}
	}
	return false
}

// text is what a row holds for one of the folder's columns. Rows may stop short of the header.
func (p *Parser) text(cells []string, column int) string {
	source := p.sources[column]
	if source < 0 || source >= len(cells) {
		return ""
	}
	if p.Clock >= 0 && p.Clock < len(cells) && p.folder.Columns[column].Kind == cell.Time {
		return p.withClock(cell.Tidy(cells[source]), cell.Tidy(cells[p.Clock]))
	}
	return cell.Tidy(cells[source])
}

// checkRepeatedHeader finds the header of an export that was joined to the end of another. It must be looked
// for before the row is read, since "student_id,item_id,correct" would pass as a right answer.
func (p *Parser) checkRepeatedHeader(cells []string) error {
	at := p.sources[0]
	if at >= len(cells) {
		return nil
	}
	written := cells[at]
	if !cell.IsPlain(written) {
		written = strings.Trim(written, "\ufeff\" ")
	}
	if written == "" || written == p.lastID {
		return nil
	}
	if !slices.ContainsFunc(p.names, func(name string) bool { return strings.EqualFold(name, written) }) {
		p.lastID = written
		return nil
	}
	switch other := p.folder.Match(cells, p.mapped); {
	case slices.Equal(other.sources, p.sources) && p.isHeaderAgain(other):
		return ErrSkip
	case slices.Equal(other.sources, p.sources):
		return fmt.Errorf("%w. If this is a row of data, so is the line that was taken for the header: add a header, "+
			"or name its columns under input.columns.%s in tracebook.yaml", ErrOtherHeader, p.folder.Name)
	case other.known() > 1:
		return ErrOtherHeader
	}
	return nil
}

// isHeaderAgain tells a header from a row that merely has the same words, such as "student", in the same places.
func (p *Parser) isHeaderAgain(other *Layout) bool {
	for i, name := range other.folded {
		if name != "" && name != cell.At(p.folded, i) && other.Meaning(i) == "" &&
			(other.known() == 1 && cell.At(p.folded, i) != "" || cell.HasDigit(name)) {
			return false
		}
	}
	return true
}

// Emit hands over the row last parsed: once for each of its concepts, and again for each subgroup of a roster, whose
// name and value go last.
func (p *Parser) Emit(cells []string, add func([]cell.Value)) {
	if p.concept < 0 || !mayBeList(p.row[p.concept].Text) {
		add(p.row)
	} else {
		for _, p.row[p.concept].Text = range p.listedConcepts() {
			add(p.row)
		}
	}
	for _, g := range p.subgroups {
		if value := cell.Tidy(cell.At(cells, g.at)); value != "" && !cell.IsFormulaError(value) && !g.isPersonal(value) {
			copy(p.row[len(p.row)-2:], []cell.Value{{Text: g.name, IsSet: true}, {Text: value, IsSet: true}})
			add(p.row)
		}
	}
}

// Describe gives a line for each column that has a meaning, and one for the rest; a tab ends the meaning.
func (p *Parser) Describe() string {
	if p.folder.Template == "" {
		return ""
	}
	var lines []string
	add := func(meaning, names string) {
		lines = append(lines, fmt.Sprintf("%s\t%.200s", meaning, strings.Join(strings.Fields(names), " ")))
	}
	unused := p.unused()
	for i, c := range p.folder.Columns {
		switch {
		case p.sources[i] < 0 || p.Origins != nil && p.Origins[c.Name] == "":
		case c.Kind == cell.Time && p.elapsed != nil:
			add("position", p.origin(i)+", counted from the start")
		case c.Kind != cell.Time || p.Clock < 0:
			add(c.Name, p.origin(i))
		case p.hasBareClocks():
			add(c.Name, p.origin(i)+" + "+p.header[p.Clock])
		default:
			add(c.Name, p.origin(i))
			unused = append(unused, p.header[p.Clock])
		}
	}
	switch {
	case len(unused) == 0 || p.Check() != nil: // what was taken for a header may be somebody's answer
	case p.folder.HasSubgroups:
		subgroups := cell.Map(p.subgroups, func(g *subgroup) string { return cell.Tidy(p.header[g.at]) })
		if len(subgroups) > 0 {
			add("subgroups", strings.Join(subgroups, ", "))
		}
		unused = slices.DeleteFunc(unused, func(name string) bool { return slices.Contains(subgroups, name) })
		if len(unused) > 0 {
			add("not stored", strings.Join(unused, ", "))
		}
	default:
		add("not used", strings.Join(unused, ", "))
	}
	return strings.Join(lines, "\n")
}
