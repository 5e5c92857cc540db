package grading

import (
	"cmp"
	"slices"

	"tracebook/internal/text"
	"tracebook/models/grading/exact"
)

const (
	coveredFrom, sureFrom  = 0.5, 0.7 // shares of an aspect's marks
	touchedFrom, plainFrom = 0.25, 0.95
	contradictedFrom       = 0.3 // the share of them lost
)

// AspectFinding is what the grader finds of one aspect in an answer.
type AspectFinding struct {
	Share                     float64 // of the aspect's marks, by the script alone
	IsSure                    bool    // that the aspect is made, as a tutor must be to say so
	IsCovered, IsContradicted bool
	Passage                   string // the answer's words that cover or contradict it
}

// isPlain is true of an aspect that is made beyond doubt.
func (f AspectFinding) isPlain() bool { return f.IsSure && f.Share >= plainFrom }

// findAspects judges each aspect by itself.
func (g Grader) findAspects(e *example) []AspectFinding {
	findings := make([]AspectFinding, len(e.question.points))
	for i, wordings := range e.question.points {
		v := e.evidence()
		if len(findings) > 1 {
			if v = (evidence{comparison: g.nearest(wordings, e)}); e.reading != nil {
				v.Judgement = &e.reading.Judgements[1+i]
			}
			if e.nearest.Flag == exact.Reversed && e.nearest.Conflict >= flaggedFrom { // a word may be in another's clause
				passage, _ := g.passage(e.question, i, e.text, nil)
				if own := e.question.exact.Compare(v.statement, g.Read(e.question.exact, passage)); own.Replaced >= sureFrom {
					v.Conflict = max(v.Conflict, own.Replaced)
				}
			}
		}
		if e.voidFlag == "" {
			f := AspectFinding{Share: v.share(2 * lift), IsContradicted: v.contradiction() >= contradictedFrom}
			f.IsSure = f.Share >= sureFrom && !f.IsContradicted && v.doubt() < sureFrom
			// The words that make another aspect may be this one's opposite.
			f.IsContradicted = f.IsContradicted && (v.Recall > 0.2 || v.IsValue || e.evidence().contradiction() >= contradictedFrom/2)
			findings[i] = f
		}
	}
	return findings
}

// bounds are the least and the most that an answer can earn where the script lists the aspects. One that it plainly
// makes earns its part. One that it denies earns nothing, and nor does one that it does not touch, unless it follows a
// right answer that does without it.
func (g Grader) bounds(e *example) (floor, ceiling float64) {
	if !e.question.listsAspects {
		return 0, 1
	}
	findings, undenied := g.findAspects(e), 1.0
	for _, f := range findings {
		part := 1 / float64(len(findings))
		floor += part * indicator(f.isPlain())
		ceiling += part * ramp(f.Share, touchedFrom/2, touchedFrom) * indicator(!f.IsContradicted)
		undenied -= part * indicator(f.IsContradicted)
	}
	return floor, max(ceiling, min(e.nearest.Recall*(1-e.nearest.Conflict), undenied))
}

// explain says which aspects an answer covers, in a way that agrees with its share of the marks. The share also knows
// the other right answers, the class and the ratings, so it decides how many are covered, and the aspects' own
// shares decide which. An aspect that is plainly made is covered, and one that is not touched is missed.
func (g Grader) explain(e *example, written string, share float64) []AspectFinding {
	findings := g.findAspects(e)
	order := evenlySpaced(len(findings), len(findings))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(findings[b].Share, findings[a].Share) })
	var read []exact.Statement
	for rank, i := range order {
		f := &findings[i]
		isEarned := share*float64(len(findings)) >= float64(rank)+coveredFrom
		f.IsCovered = isEarned && (rank == 0 || f.Share >= touchedFrom || share >= plainFrom) ||
			len(findings) > 1 && f.isPlain()
		if f.IsContradicted = f.IsContradicted && !f.IsCovered; f.IsCovered || f.IsContradicted {
			f.Passage, read = g.passage(e.question, i, written, read)
		}
	}
	return findings
}

// passage is the answer's clause that has most of an aspect. It returns the clauses as read, for the next call.
func (g Grader) passage(q *Question, aspect int, written string, read []exact.Statement) (string, []exact.Statement) {
	clauses := text.Clauses(text.Notation(written))
	if len(clauses) < 2 {
		return text.Notation(written), nil
	}
	for _, clause := range clauses[len(read):] {
		read = append(read, g.Read(q.exact, clause))
	}
	nearness := make([]float64, len(read))
	for i := range read {
		f := q.exact.Compare(q.points[aspect][0].statement, read[i])
		nearness[i] = f.Recall + f.Conflict/2
	}
	return clauses[slices.Index(nearness, slices.Max(nearness))], read
}

// nextHint prefers a hint for the first aspect missed that has one, then one for the whole question.
func (q *Question) nextHint(findings []AspectFinding) (hint string) {
	for i, aspect := range q.aspects {
		if findings[i].IsCovered {
			continue
		}
		if own := q.hints[aspect.ID]; own != "" {
			return own
		}
		hint = q.hints[""]
	}
	return hint
}
