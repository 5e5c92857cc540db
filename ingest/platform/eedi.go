package platform

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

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
		written := cell.Map(names, func(name string) string { return cell.At(header, cell.Find(header, name)) })
		return slices.EqualFunc(written, names, strings.EqualFold)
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

func readEedi(f *format.File, table format.Table) (format.Table, error) {
	which, folder := eediTable(table.Header), "logs"
	f.Format += " " + which
	if which == eediQuestions || which == eediSubjects {
		folder = "items"
	}
	if folder != f.Folder.Name {
		return table, fmt.Errorf("this is Eedi's table of %s; move it to data/%s", which, folder)
	}
	switch which {
	case eediAnswers:
		return readEediAnswers(f, table)
	case eediQuestions:
		return readEediQuestions(f, table)
	case eediSubjects:
		return skipped(table, "item_id", "concept_id"), nil
	}
	return skipped(table, "student_id", "item_id", "correct"), nil
}

// skipped is a table that loads nothing by itself: the file beside it reads it.
func skipped(table format.Table, header ...string) format.Table {
	return format.Table{Header: header, Rows: func(visit format.Visit) error {
		return table.Rows(func(row format.Row) error {
			return visit(format.Row{Line: row.Line, Err: cmp.Or(row.Err, schema.ErrSkip)})
		})
	}}
}

// visitEediBeside passes over some columns of each table of one kind in the same directory as f.
func visitEediBeside(f *format.File, which string, columns []string, visit func(values []string)) error {
	return eachBeside(f, func(beside *format.File) error {
		if !strings.Contains(strings.ToLower(beside.Start()), strings.ToLower(columns[1])) {
			return nil
		}
		table, _ := format.Delimited(beside) // a file that has a fault there has no header
		if eediTable(table.Header) != which {
			return nil
		}
		return eachOf(table, columns, visit)
	})
}

func readEediAnswers(f *format.File, table format.Table) (format.Table, error) {
	p := newProjection(f, table)
	p.take("student_id", wholeID, "UserId")
	p.take("item_id", wholeID, "QuestionId")
	p.take("event_id", wholeID, "AnswerId")
	p.take("correct", nil, "IsCorrect")
	if cell.HasAll(table.Header, "DateAnswered") {
		p.take("answered_at", nil, "DateAnswered")
		return p.result(), nil
	}
	dates, err := readEediDates(f)
	if len(dates) > 0 {
		p.take("answered_at", func(id string) string {
			i, found := slices.BinarySearchFunc(dates, cell.Atoi(wholeID(id)),
				func(d eediDate, id int) int { return cmp.Compare(int(d.answer), id) })
			if !found {
				return ""
			}
			return time.Unix(int64(dates[i].seconds), 0).UTC().Format(time.DateTime)
		}, "AnswerId")
		f.Uses("answered_at", "DateAnswered of the answer metadata")
	}
	return p.result(), err
}

// eediDate is small, since a release has twenty million.
type eediDate struct{ answer, seconds uint32 }

func readEediDates(f *format.File) (dates []eediDate, err error) {
	var badDate error
	calendar := cell.NewCalendar(time.UTC, f.DateOrder, func(func(string) bool) bool { return false })
	err = visitEediBeside(f, eediDates, []string{"AnswerId", "DateAnswered"}, func(values []string) {
		id, ok := cell.ParseNumber(values[0])
		if !ok || id < 0 || id > math.MaxUint32 || cell.Time.IsMissing(values[1]) {
			return
		}
		at, _, err := calendar.ParseTime(values[1])
		if err != nil && badDate == nil {
			badDate = fmt.Errorf("the answer metadata beside it gives the date %.40q: %w", values[1], err)
		}
		dates = append(dates, eediDate{uint32(id), uint32(at.Unix())})
	})
	slices.SortFunc(dates, func(a, b eediDate) int { return cmp.Compare(a.answer, b.answer) })
	for i := 1; i < len(dates); i++ {
		if dates[i].answer == dates[i-1].answer && dates[i] != dates[i-1] {
			return nil, fmt.Errorf("the answer metadata beside it gives answer %d two dates; "+
				"keep only the metadata of this file's task", dates[i].answer)
		}
	}
	return dates, cmp.Or(err, badDate)
}

// readEediQuestions gives a row for each subject of each question, without the ancestors of another.
func readEediQuestions(f *format.File, table format.Table) (format.Table, error) {
	f.Uses("item_id", "QuestionId")
	f.Uses("concept_id", "SubjectId")
	f.Uses("concept_name", "Name of the subject metadata")
	names, parents := map[string]string{}, map[string]string{}
	err := visitEediBeside(f, eediSubjects, []string{"SubjectId", "ParentId", "Name"}, func(values []string) {
		parents[values[0]], names[values[0]] = wholeID(values[1]), values[2]
	})
	questionAt, subjectsAt := cell.Find(table.Header, "QuestionId"), cell.Find(table.Header, "SubjectId")
	isMark := func(r rune) bool { return strings.ContainsRune("[], ", r) }
	return format.Table{Header: []string{"item_id", "concept_id", "concept_name"}, Rows: func(visit format.Visit) error {
		return table.Rows(func(row format.Row) error {
			question, subjects := cell.At(row.Cells, questionAt), strings.FieldsFunc(cell.At(row.Cells, subjectsAt), isMark)
			isParent, tags := map[string]bool{}, [][]string(nil)
			for _, subject := range subjects {
				isParent[parents[subject]] = true
			}
			for _, subject := range subjects {
				if !isParent[subject] {
					tags = append(tags, []string{question, subject, names[subject]})
				}
			}
			return visit.Several(row.Line, tags, row.Err)
		})
	}}, err
}
