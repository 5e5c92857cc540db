package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var eedi = &platform{
	name: "Eedi", folders: "logs items",
	hasHeader: func(header []string) bool { return eediTable(header) != "" },
	fromTable: openEedi,
}

// The tables of an Eedi release.
const (
	eediAnswers   = "answers"
	eediDates     = "answer metadata"
	eediQuestions = "question metadata"
	eediSubjects  = "subject metadata"
)

// eediTable minds punctuation: in a log of one's own, answer_id may well be the option chosen.
func eediTable(header []string) string {
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !strings.EqualFold(textAt(header, placeOf(header, name)), name) })
	}
	switch {
	case has("QuestionId", "UserId", "AnswerId", "IsCorrect") && (len(header) == 4 || has("AnswerValue")):
		return eediAnswers
	case has("AnswerId", "DateAnswered") && !has("UserId"):
		return eediDates
	case has("QuestionId", "SubjectId") && len(header) == 2:
		return eediQuestions
	case has("SubjectId", "Name", "ParentId"):
		return eediSubjects
	}
	return ""
}

func openEedi(s source, table container) (container, error) {
	which, folder := eediTable(table.header()), "logs"
	s.format += " " + which
	if which == eediQuestions || which == eediSubjects {
		folder = "items"
	}
	if folder != s.folder {
		return nil, fmt.Errorf("this is Eedi's table of %s; move it to data/%s", which, folder)
	}
	switch which {
	case eediAnswers:
		return openEediAnswers(s, table)
	case eediQuestions:
		return openEediQuestions(s, table)
	case eediSubjects:
		return lookupTable{table, []string{"item_id", "concept_id"}}, nil
	}
	return lookupTable{table, []string{"student_id", "item_id", "correct"}}, nil
}

// lookupTable loads nothing by itself: the file beside it reads it.
type lookupTable struct {
	table container
	names []string
}

func (l lookupTable) header() []string { return l.names }

func (l lookupTable) next() ([]string, int, error) {
	_, line, err := l.table.next()
	return nil, line, cmp.Or(err, errSkip)
}

// visitEediBeside passes over some columns of each table of one kind in the same directory as s.
func visitEediBeside(s source, which string, columns []string, visit func(values []string)) error {
	directory := filepath.Dir(s.file.Name())
	entries, err := os.ReadDir(directory)
	read := func(s source) error {
		table, err := openDelimited(s)
		if err != nil || eediTable(table.header()) != which {
			return nil //nolint:nilerr // that file's own reading reports it
		}
		places := each(columns, func(name string) int { return placeOf(table.header(), name) })
		return visitRows(table, func(cells []string, _ int) { visit(each(places, func(at int) string { return textAt(cells, at) })) })
	}
	for _, entry := range entries {
		name := filepath.Join(directory, entry.Name())
		info, err := os.Stat(name)
		if err != nil || !info.Mode().IsRegular() || isIgnored(entry.Name()) {
			continue
		}
		if s.file, err = os.Open(name); err != nil {
			continue
		}
		s.size, s.isZipped, s.reading = info.Size(), strings.EqualFold(filepath.Ext(name), ".gz"), &reading{}
		if strings.Contains(strings.ToLower(s.start()), strings.ToLower(columns[1])) {
			err = s.reread(read)
		}
		if err = errors.Join(err, s.file.Close()); err != nil {
			return fmt.Errorf("%s, beside it, can't be read: %s", entry.Name(), err.Error())
		}
	}
	return withoutPath(err)
}

func openEediAnswers(s source, table container) (container, error) {
	t, err := newTranslation(s, table)
	if err != nil {
		return nil, err
	}
	t.take("student_id", wholeID, "UserId")
	t.take("item_id", wholeID, "QuestionId")
	t.take("event_id", wholeID, "AnswerId")
	t.take("correct", nil, "IsCorrect")
	if namesAll(table.header(), "DateAnswered") {
		t.take("answered_at", nil, "DateAnswered")
		return t, nil
	}
	dates, err := readEediDates(s)
	if len(dates) > 0 {
		t.take("answered_at", func(id string) string {
			i, found := slices.BinarySearchFunc(dates, atoi(wholeID(id)), func(d eediDate, id int) int { return cmp.Compare(int(d.answer), id) })
			if !found {
				return ""
			}
			return time.Unix(int64(dates[i].seconds), 0).UTC().Format(time.DateTime)
		}, "AnswerId")
		s.uses("answered_at", "DateAnswered of the answer metadata")
	}
	return t, err
}

// eediDate is small, since a release has twenty million.
type eediDate struct{ answer, seconds uint32 }

func readEediDates(s source) (dates []eediDate, err error) {
	var badDate error
	calendar := calendar{zone: time.UTC, order: s.DateOrder, findOrder: func() string { return "" }}
	err = visitEediBeside(s, eediDates, []string{"AnswerId", "DateAnswered"}, func(values []string) {
		id, ok := parseNumber(values[0])
		if !ok || id < 0 || id > math.MaxUint32 || moment.isMissing(values[1]) {
			return
		}
		at, _, err := calendar.parseTime(values[1])
		if err != nil && badDate == nil {
			badDate = fmt.Errorf("the answer metadata beside it gives the date %.40q: %w", values[1], err)
		}
		dates = append(dates, eediDate{uint32(id), uint32(at.Unix())})
	})
	slices.SortFunc(dates, func(a, b eediDate) int { return cmp.Compare(a.answer, b.answer) })
	for i := 1; i < len(dates); i++ {
		if dates[i].answer == dates[i-1].answer && dates[i] != dates[i-1] {
			return nil, fmt.Errorf("the answer metadata beside it gives answer %d two dates; keep only the metadata of this file's task", dates[i].answer)
		}
	}
	return dates, cmp.Or(err, badDate)
}

// eediTags gives a row for each subject of each question, without the ancestors of another.
type eediTags struct {
	table          container
	names, parents map[string]string // by subject
	question       string
	subjects       []string // of the question, yet to give
	line           int
}

func openEediQuestions(s source, table container) (container, error) {
	s.uses("item_id", "QuestionId")
	s.uses("concept_id", "SubjectId")
	s.uses("concept_name", "Name of the subject metadata")
	e := &eediTags{table: table, names: map[string]string{}, parents: map[string]string{}}
	return e, visitEediBeside(s, eediSubjects, []string{"SubjectId", "ParentId", "Name"}, func(values []string) {
		e.parents[values[0]], e.names[values[0]] = wholeID(values[1]), values[2]
	})
}

func (e *eediTags) header() []string { return []string{"item_id", "concept_id", "concept_name"} }

func (e *eediTags) next() ([]string, int, error) {
	if len(e.subjects) == 0 {
		cells, line, err := e.table.next()
		if err != nil {
			return nil, line, err
		}
		e.question, e.line = textAt(cells, placeOf(e.table.header(), "QuestionId")), line
		listed := strings.FieldsFunc(textAt(cells, placeOf(e.table.header(), "SubjectId")), func(r rune) bool { return strings.ContainsRune("[], ", r) })
		isParent := map[string]bool{}
		for _, subject := range listed {
			isParent[e.parents[subject]] = true
		}
		if e.subjects = slices.DeleteFunc(listed, func(subject string) bool { return isParent[subject] }); len(e.subjects) == 0 {
			return nil, line, errSkip
		}
	}
	subject := e.subjects[0]
	e.subjects = e.subjects[1:]
	return []string{e.question, subject, e.names[subject]}, e.line, nil
}
