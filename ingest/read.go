package ingest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

const (
	aNumber   = "a number such as 1234 or 2.5, with no mark between thousands"
	allDigits = "all its digits, which a spreadsheet has rounded away; export the column as text"
)

// layout remembers its answers, since thousands of files may share a header.
func (l *loader) layout(header []string) *layout {
	key := strings.Join(header, "\x00")
	if l.layouts[key] == nil {
		if l.layouts == nil || len(l.layouts) > maxTitleLines {
			l.layouts = map[string]*layout{}
		}
		l.layouts[key] = newLayout(l.folder, slices.Clone(header), l.options.Columns[l.folder.name])
	}
	return l.layouts[key]
}

// reader turns the rows of one file into cells.
type reader struct {
	*layout
	calendar      calendar
	rule          func([]cell) error
	row           []cell
	names         []string // the header, without space around its names
	lastID        string   // a first cell that is none of them
	layoutOf      func(header []string) *layout
	hasBareClocks func() bool
	anyRow        func(test func(cells []string) bool) bool // reads the file anew, up to a row that passes
}

// read stages a file's rows and counts them. An error sets the file aside.
func (l *loader) read(d *delivery, c container) error {
	if c.header() == nil {
		return nil
	}
	r := reader{layout: l.layout(c.header()), row: make([]cell, len(l.folder.columns)), rule: func([]cell) error { return nil }}
	d.isCopy = d.isCopy && !d.usesPath
	if d.isPlatform {
		r.layout = newLayout(l.folder, c.header(), nil)
		r.origins = d.origins
	}
	r.anyRow = func(test func([]string) bool) bool { return l.anyRow(d, test) }
	r.hasBareClocks = sync.OnceValue(r.findBareClocks)
	d.columns = r.describe()
	if err := r.check(); err != nil {
		return err
	}
	if err := l.checkMapping(r.layout); err != nil {
		return err
	}
	r.layoutOf, r.names = l.layout, each(r.header, strings.TrimSpace)
	if l.folder.newRule != nil {
		r.rule = l.folder.newRule(&r)
	}
	r.calendar = calendar{zone: l.options.zone, order: l.options.DateOrder, findOrder: r.findDateOrder, hasClocks: sync.OnceValue(r.findClock)}

	parse := l.ledger.keptOut.screen(d, &r)
	for number := 0; l.staging.err == nil; {
		cells, line, err := c.next()
		if err == nil {
			err = parse(cells)
		} else if errors.Is(err, io.EOF) {
			break
		} else if !isOfRow(err) {
			return err
		}
		d.rowsRead++
		number = max(number+1, line)
		rowID := int64(d.ID)<<32 | int64(number)
		if number != line && !errors.Is(err, errSkip) && (err != nil || !d.isCopy) {
			l.staging.displace(rowID, line)
		}
		switch {
		case err == nil && d.isCopy:
			d.rowsDuplicate++
		case err == nil:
			r.addConcepts(l.staging, rowID)
			r.addSubgroups(l.staging, rowID, cells)
		case errors.Is(err, errAmbiguousDate), errors.Is(err, errOtherHeader):
			return lineError{err, line}
		case errors.Is(err, errSkip):
			d.rowsSkipped++
		default:
			d.rowsRejected++
			l.staging.reject(rowID, err.Error())
		}
	}
	if r.calendar.hasUsedZone {
		d.Timezone = l.options.zone.String()
	}
	return nil
}

func (r *reader) parse(cells []string) error {
	if !beginsWithWord(cells) && (isBlank(cells) || r.folder.template != nil && isFiller(cells)) {
		return errSkip
	}
	if err := r.checkSeam(cells); err != nil {
		return err
	}
	for i := range r.folder.columns {
		column, value := &r.folder.columns[i], &r.row[i]
		if r.sources[i] < 0 {
			*value = cell{}
			continue
		}
		text := r.text(cells, i)
		if i == r.concept && strings.Contains(text, conceptSeparator) {
			text = tidyConcepts(text)
		}
		if column.kind.isMissing(text) {
			if column.isRequired {
				return r.unexpected(i, text, "a value")
			}
			*value = cell{}
			continue
		}
		hasControl := holdsControl(text)
		if hasControl && strings.IndexByte(text, 0) >= 0 {
			return fmt.Errorf("%q holds a zero byte, which is no text", column.name)
		}
		*value = cell{text: text, isSet: true}
		var err error
		switch column.kind {
		case identifier, label:
			if hasControl && strings.Contains(text, "\n") {
				return fmt.Errorf("%q runs over %d lines, none of which was loaded; look for stray quotation marks", column.name, strings.Count(text, "\n")+1)
			}
			if !column.isUnstaged && isRounded(text) {
				return r.unexpected(i, text, allDigits)
			}
		case number:
			if value.number, value.isSet = parseNumber(text); !value.isSet {
				return r.unexpected(i, text, aNumber)
			}
		case moment:
			if isRounded(text) {
				return r.unexpected(i, text, allDigits)
			}
			if *value, err = r.calendar.parse(text); errors.Is(err, errNoMoment) {
				return r.unexpected(i, text, "a time such as 2026-03-14 09:30:00")
			} else if err != nil {
				return err
			}
		}
	}
	err := r.rule(r.row)
	if errors.Is(err, errSkip) && r.folder.isFacts && len(cells) <= slices.Max(r.sources) {
		return fmt.Errorf("the row has no mark, and only %d of the header's %d fields; it may be cut short or use another separator", len(cells), len(r.header))
	}
	return err
}

// text is what a row holds for one of the folder's columns. Rows may stop short of the header.
func (r *reader) text(cells []string, column int) string {
	source := r.sources[column]
	if source < 0 || source >= len(cells) {
		return ""
	}
	if r.clock >= 0 && r.folder.columns[column].kind == moment {
		return r.withClock(tidy(cells[source]), cells)
	}
	return tidy(cells[source])
}

var errOtherHeader = errors.New("a second header begins here, with other columns than the first; put each export in a file of its own")

// checkSeam finds the header of an export that was joined to the end of another. It must be looked
// for before the row is read, since "student_id,item_id,correct" would pass as a right answer.
func (r *reader) checkSeam(cells []string) error {
	at := r.sources[0]
	if at >= len(cells) {
		return nil
	}
	written := cells[at]
	if !isSolid(written) {
		written = strings.Trim(written, "\ufeff\" ")
	}
	if written == "" || written == r.lastID {
		return nil
	}
	if !slices.ContainsFunc(r.names, func(name string) bool { return strings.EqualFold(name, written) }) {
		r.lastID = written
		return nil
	}
	switch other := r.layoutOf(cells); {
	case slices.Equal(other.sources, r.sources):
		return errSkip
	case other.known() > 1:
		return errOtherHeader
	}
	return nil
}

// addConcepts stages the row once for each of its concepts.
func (r *reader) addConcepts(s *staging, rowID int64) {
	if r.concept < 0 || !strings.Contains(r.row[r.concept].text, conceptSeparator) {
		s.add(rowID, r.row)
		return
	}
	for concept := range strings.SplitSeq(r.row[r.concept].text, conceptSeparator) {
		r.row[r.concept].text = concept
		s.add(rowID, r.row)
	}
}

// tidyConcepts leaves each concept of a list once, without those that are missing.
func tidyConcepts(list string) string {
	concepts := slices.DeleteFunc(each(strings.Split(list, conceptSeparator), tidy), label.isMissing)
	slices.Sort(concepts)
	return strings.Join(slices.Compact(concepts), conceptSeparator)
}

// addSubgroups stages the row again for each further column, whose name and value go last.
func (r *reader) addSubgroups(s *staging, rowID int64, cells []string) {
	if !r.folder.hasSubgroups {
		return
	}
	for i, text := range cells[:min(len(cells), len(r.header))] {
		name, value := strings.ToLower(strings.Join(strings.Fields(tidy(r.header[i])), "_")), tidy(text)
		if name != "" && value != "" && !slices.Contains(r.sources, i) {
			copy(r.row[len(r.row)-2:], []cell{{text: name, isSet: true}, {text: value, isSet: true}})
			s.add(rowID, r.row)
		}
	}
}

// findDateOrder looks for the first date that settles day against month.
func (r *reader) findDateOrder() (order string) {
	column := r.folder.index("answered_at")
	r.anyRow(func(cells []string) bool {
		order = orderShown(r.text(cells, column))
		return order != ""
	})
	return order
}

// findClock looks for a time that is not midnight.
func (r *reader) findClock() bool {
	column, calendar := r.folder.index("answered_at"), r.calendar
	return r.anyRow(func(cells []string) bool {
		t, _, err := calendar.parseTime(r.text(cells, column))
		return err == nil && !isMidnight(t)
	})
}

func (l *loader) anyRow(d *delivery, test func(cells []string) bool) bool {
	// Whatever is wrong with the file, the main reading reports.
	return l.open(d, func(c container) error {
		for {
			cells, _, err := c.next()
			if err == nil && test(cells) {
				return nil
			}
			if err != nil && !isOfRow(err) {
				return err
			}
		}
	}) == nil
}
