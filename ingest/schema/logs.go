package schema

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"tracebook/ingest/cell"
)

// The columns of logs, in order.
const (
	logStudent = iota
	logItem
	logConcept
	logTime
	logPosition
	logEvent
	logCredit
	logIsCounted // the log gave too little to tell tries apart, so they are counted off in file order
	logSchool
	logClass
	logCorrect
	logScore
	logMaxScore
)

// Logs is the folder of attempts.
var Logs = &Folder{
	Name: "logs",
	Columns: []Column{
		logStudent:   studentID.required(),
		logItem:      itemID,
		logConcept:   conceptID,
		logTime:      answeredAt,
		logPosition:  column("position", cell.Number, "order_id order sequence_number sequence seq"),
		logEvent:     column("event_id", cell.Label, "log_id transaction_id interaction_id"),
		logCredit:    {Name: "credit", Kind: cell.Share},
		logIsCounted: {Name: "is_counted", Kind: cell.Boolean},
		logSchool:    id("school_id", "school"),
		logClass:     classID,
		logCorrect:   id("correct", "is_correct answered_correctly correctness outcome success result").unstaged(),
		logScore:     score.unstaged(),
		logMaxScore:  maxScore.unstaged(),
	},
	Template: "student_id,item_id,concept_id,correct,answered_at",
	needs:    [][]string{{"student_id"}, {"concept_id", "item_id"}, {"correct", "score"}, {"correct", "max_score"}},
	newRule:  newLogRule,
	IsFacts:  true,
}

// logRule completes the rows of one log.
type logRule struct {
	*Layout
	elapsed  *elapsedTimes
	hasKeys  func() bool // whether any row has a time, position or event id
	previous [logIsCounted]cell.Value
	concepts []string       // of the previous row's attempt
	attempts map[string]int // by student, in a log without keys
}

func newLogRule(p *Parser) rule {
	keys := slices.DeleteFunc([]int{logTime, logPosition, logEvent}, func(c int) bool { return p.sources[c] < 0 })
	hasKeys := sync.OnceValue(func() bool {
		return len(keys) > 0 && p.anyRow(func(cells []string) bool {
			isGiven := func(c int) bool { return !p.folder.Columns[c].Kind.IsMissing(p.text(cells, c)) }
			return slices.ContainsFunc(keys, isGiven)
		})
	})
	return (&logRule{Layout: p.Layout, elapsed: p.elapsed, hasKeys: hasKeys, attempts: map[string]int{}}).apply
}

func (r *logRule) apply(row []cell.Value) error {
	if !row[logItem].IsSet && !row[logConcept].IsSet && cell.IsTotal(row[logStudent].Text) {
		return ErrSkip
	}
	// An unmarked or badly marked row still takes its place, so that mending it moves no other.
	err := r.mark(row)
	if r.elapsed != nil {
		r.elapsed.place(row)
	}
	hasSerial := row[logPosition].IsSet || row[logEvent].IsSet
	hasKey := hasSerial || row[logTime].IsSet
	switch {
	case err != nil:
	case !row[logItem].IsSet && !row[logConcept].IsSet:
		err = errors.New("the row names neither an item nor a concept")
	case strings.Contains(row[logPosition].Text, ".") && cell.IsAmbiguous(row[logPosition].Text):
		err = r.unexpected(logPosition, row[logPosition].Text, aNumber) // 1.234 as a position is as likely 1234
	case !hasKey && r.hasKeys():
		err = errors.New("the row has no time, position or event id, though others have")
	}

	isSameAttempt := (row[logItem].IsSet || hasSerial) && r.continues(row, hasSerial)
	switch {
	case row[logItem].IsSet:
	case isSameAttempt:
		row[logItem] = r.previous[logItem]
	default:
		row[logItem] = row[logConcept]
		row[logItem].Text = strings.ReplaceAll(row[logItem].Text, ConceptSeparator, "+")
	}
	if !isSameAttempt {
		r.concepts = r.concepts[:0]
	}
	r.concepts = append(r.concepts, row[logConcept].Text)
	copy(r.previous[:], row)

	if row[logIsCounted].IsSet = true; !hasSerial && !row[logTime].HasSeconds {
		row[logIsCounted].Number = 1
	}
	if !hasKey {
		if !isSameAttempt {
			r.attempts[row[logStudent].Text]++
		}
		row[logPosition] = cell.Value{IsSet: true, Number: float64(r.attempts[row[logStudent].Text])}
	}
	return err
}

// mark settles the attempt's share of the marks. A partial score outranks an outcome in the same row.
func (r *logRule) mark(row []cell.Value) error {
	credit, err := r.score(row)
	if written := row[logCorrect].Text; !cell.Number.IsMissing(written) {
		outcome, ok := cell.ParseOutcome(written)
		if !ok {
			return r.unexpected(logCorrect, written, "1/0, true/false or yes/no")
		}
		if err != nil || credit <= 0 || credit >= 1 {
			credit, err = outcome, nil
		}
	}
	if err == nil {
		row[logCredit] = cell.Value{IsSet: true, Number: boundCredit(credit)}
	}
	return err
}

func boundCredit(credit float64) float64 {
	if credit < 1 {
		return max(0, min(credit, 1-1.0/(1<<24))) // so that it stays short of 1 as a 32-bit float
	}
	return 1
}

// score is the row's score over its maximum.
func (r *logRule) score(row []cell.Value) (float64, error) {
	if r.sources[logMaxScore] < 0 || cell.Number.IsMissing(row[logScore].Text) {
		return 0, ErrNoMark
	}
	points, hasPoints := cell.ParseNumber(row[logScore].Text)
	maximum, hasMaximum := cell.ParseNumber(row[logMaxScore].Text)
	if !hasPoints {
		points, maximum, hasPoints = cell.ParseFraction(row[logScore].Text)
		hasMaximum = hasPoints
	}
	switch {
	case !hasPoints:
		return 0, r.unexpected(logScore, row[logScore].Text, aNumber)
	case !hasMaximum || maximum < 0:
		return 0, r.unexpected(logMaxScore, row[logMaxScore].Text, "the marks that the item is out of")
	case maximum == 0:
		return 0, ErrSkip
	case points > cell.MostExtraCredit*maximum:
		return 0, r.unexpected(logScore, row[logScore].Text,
			"at most twice the maximum of "+cell.FormatNumber(maximum)+", even with extra credit")
	}
	return points / maximum, nil
}

// maxConcepts bounds the search through one attempt's concepts.
const maxConcepts = 1000

// continues reports whether a row repeats the previous one but for a further concept. Without a
// position or event id, a concept that comes again begins another try.
func (r *logRule) continues(row []cell.Value, hasSerial bool) bool {
	for _, c := range [...]int{logPosition, logStudent, logTime, logEvent, logCredit} {
		if row[c] != r.previous[c] {
			return false
		}
	}
	return (!row[logItem].IsSet || row[logItem] == r.previous[logItem]) &&
		(hasSerial || len(r.concepts) < maxConcepts && !slices.Contains(r.concepts, row[logConcept].Text))
}
