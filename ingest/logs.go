package ingest

import (
	"errors"
	"slices"
	"strings"
	"sync"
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
	logCorrect
	logScore
	logMaxScore
)

var logs = &folder{
	name: "logs",
	columns: []column{
		logStudent:   studentID.required(),
		logItem:      itemID,
		logConcept:   conceptID,
		logTime:      answeredAt,
		logPosition:  {name: "position", kind: number, synonyms: "order_id order sequence_number sequence seq"},
		logEvent:     {name: "event_id", kind: label, synonyms: "log_id transaction_id interaction_id"},
		logCredit:    {name: "credit", kind: share, isDerived: true},
		logIsCounted: {name: "is_counted", kind: boolean, isDerived: true},
		logCorrect:   {name: "correct", kind: label, synonyms: "is_correct answered_correctly correctness outcome success result", isUnstaged: true},
		logScore:     score.unstaged(),
		logMaxScore:  maxScore.unstaged(),
	},
	needs:    [][]string{{"student_id"}, {"concept_id", "item_id"}, {"correct", "score"}, {"correct", "max_score"}},
	template: []string{"student_id", "item_id", "concept_id", "correct", "answered_at"},
	newRule:  newLogRule,
	isFacts:  true, canRepeat: true, canClash: true,
	makeRoom: `
		insert into corrected_attempts by name from superseded_attempts;
		update logged_attempts
		set credit = latest_credit, answered_at = latest_answered_at, position = latest_position
		from corrections where logged_attempts.attempt_id = corrections.attempt_id;
		delete from logged_attempts where concept_id is null and attempt_id in (from tagged_attempts)`,
	tables: []string{"logged_attempts"},
}

// logRule completes the rows of one log.
type logRule struct {
	*layout
	hasKeys  func() bool // whether any row has a time, position or event id
	previous [logIsCounted]cell
	concepts []string       // of the previous row's attempt
	attempts map[string]int // by student, in a log without keys
}

func newLogRule(r *reader) func([]cell) error {
	keys := []int{logTime, logPosition, logEvent}
	hasKeys := sync.OnceValue(func() bool {
		return slices.ContainsFunc(keys, func(c int) bool { return r.sources[c] >= 0 }) && r.anyRow(func(cells []string) bool {
			return slices.ContainsFunc(keys, func(c int) bool { return !r.folder.columns[c].kind.isMissing(r.text(cells, c)) })
		})
	})
	return (&logRule{layout: r.layout, hasKeys: hasKeys, attempts: map[string]int{}}).apply
}

func (r *logRule) apply(row []cell) error {
	if !row[logItem].isSet && !row[logConcept].isSet && isTotal(row[logStudent].text) {
		return errSkip
	}
	// An unmarked or badly marked row still takes its place, so that mending it moves no other.
	err := r.mark(row)
	hasSerial := row[logPosition].isSet || row[logEvent].isSet
	hasKey := hasSerial || row[logTime].isSet
	switch {
	case err != nil:
	case !row[logItem].isSet && !row[logConcept].isSet:
		err = errors.New("the row names neither an item nor a concept")
	case strings.Contains(row[logPosition].text, ".") && ambiguousMark.MatchString(row[logPosition].text):
		err = r.unexpected(logPosition, row[logPosition].text, aNumber) // 1.234 as a position is as likely 1234
	case !hasKey && r.hasKeys():
		err = errors.New("the row has no time, position or event id, though others have")
	}

	isSameAttempt := (row[logItem].isSet || hasSerial) && r.continues(row, hasSerial)
	switch {
	case row[logItem].isSet:
	case isSameAttempt:
		row[logItem] = r.previous[logItem]
	default:
		row[logItem] = row[logConcept]
		row[logItem].text = strings.ReplaceAll(row[logItem].text, conceptSeparator, "+")
	}
	if !isSameAttempt {
		r.concepts = r.concepts[:0]
	}
	r.concepts = append(r.concepts, row[logConcept].text)
	copy(r.previous[:], row)

	row[logIsCounted] = booleanCell(!hasSerial && !row[logTime].hasSeconds)
	if !hasKey {
		if !isSameAttempt {
			r.attempts[row[logStudent].text]++
		}
		row[logPosition] = cell{isSet: true, number: float64(r.attempts[row[logStudent].text])}
	}
	return err
}

// mostExtraCredit is how many times the maximum a score may be. More is likelier a slip, such as 90 for 9.0.
const mostExtraCredit = 2

// mark settles the attempt's share of the marks. Where a row has an outcome and a score, a partial score outranks the outcome.
func (r *logRule) mark(row []cell) error {
	credit, err := r.score(row)
	if written := row[logCorrect].text; !number.isMissing(written) {
		outcome, ok := parseOutcome(written)
		if !ok {
			return r.unexpected(logCorrect, written, "1/0, true/false or yes/no")
		}
		if err != nil || credit <= 0 || credit >= 1 {
			credit, err = outcome, nil
		}
	}
	if err == nil {
		row[logCredit] = shareCell(credit)
	}
	return err
}

// score is the row's score over its maximum.
func (r *logRule) score(row []cell) (float64, error) {
	if r.sources[logMaxScore] < 0 || number.isMissing(row[logScore].text) {
		return 0, errSkip
	}
	points, hasPoints := parseNumber(row[logScore].text)
	maximum, hasMaximum := parseNumber(row[logMaxScore].text)
	switch {
	case !hasPoints:
		return 0, r.unexpected(logScore, row[logScore].text, aNumber)
	case !hasMaximum || maximum < 0:
		return 0, r.unexpected(logMaxScore, row[logMaxScore].text, "the marks that the item is out of")
	case maximum == 0:
		return 0, errSkip
	case points > mostExtraCredit*maximum:
		return 0, r.unexpected(logScore, row[logScore].text, "at most twice the maximum of "+formatMark(maximum)+", even with extra credit")
	}
	return points / maximum, nil
}

// maxConcepts bounds the search through one attempt's concepts.
const maxConcepts = 1000

// continues reports whether a row repeats the previous one but for a further concept. Without a
// position or event id, a concept that comes again begins another try.
func (r *logRule) continues(row []cell, hasSerial bool) bool {
	for _, c := range [...]int{logPosition, logStudent, logTime, logEvent, logCredit} {
		if row[c] != r.previous[c] {
			return false
		}
	}
	return (!row[logItem].isSet || row[logItem] == r.previous[logItem]) &&
		(hasSerial || len(r.concepts) < maxConcepts && !slices.Contains(r.concepts, row[logConcept].text))
}
