package schema

import (
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// rule checks and completes a row whose cells have been read.
type rule func(row []cell.Value) error

func skipIf(isSkipped bool) error {
	if isSkipped {
		return ErrSkip
	}
	return nil
}

func newItemRule(p *Parser) rule {
	return func(row []cell.Value) error { return skipIf(!row[p.concept].IsSet) }
}

func newRosterRule(*Parser) rule {
	return func(row []cell.Value) error { return skipIf(cell.IsTotal(row[0].Text)) }
}

func newRatingRule(p *Parser) rule {
	score := p.folder.Index("score")
	return func(row []cell.Value) error {
		if id := row[0].Text; cell.IsTotal(id) || cell.IsListed("sum mean count", cell.Fold(id)) {
			return ErrSkip
		} else if !row[score].IsSet {
			return ErrNoMark
		}
		outOf := &row[len(row)-1]
		_, outOf.Number, outOf.IsSet = cell.ParseFraction(row[score].Text)
		return nil
	}
}

var scriptKinds = []string{
	"question", "information", "ideal", "aspect", "hint", "prompt", "elaboration",
	"good", "bad", "student_question", "student_answer", "summary",
}

func newScriptRule(p *Parser) rule {
	kind, maximum := p.folder.Index("kind"), p.folder.Index("max_score")
	place := cell.Value{IsSet: true}
	return func(row []cell.Value) error {
		written := cell.Fold(row[kind].Text)
		i := slices.IndexFunc(scriptKinds, func(known string) bool { return cell.Fold(known) == written })
		if i < 0 {
			return p.unexpected(kind, row[kind].Text, "one of "+strings.Join(scriptKinds, ", "))
		}
		if row[maximum].Number < 0 {
			return p.unexpected(maximum, row[maximum].Text, "0 or more")
		}
		place.Number++
		row[kind].Text, row[len(row)-1] = scriptKinds[i], place
		return nil
	}
}
