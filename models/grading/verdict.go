package grading

import (
	"context"
	"slices"
)

// Verdict is what the script alone says of one reply.
type Verdict struct {
	Findings   []AspectFinding
	IsMistaken bool // it is one of the script's bad answers, or near one
}

// Judge needs no class and no ratings. The model may be nil.
func (g Grader) Judge(ctx context.Context, q *Question, written string, model LanguageModel) (Verdict, error) {
	e := g.tokenize(q, &Answer{Text: written})
	if model != nil && q.exact.IsEnglish() && q.hasReference() {
		if err := e.read(ctx, model, map[string][]float32{}); err != nil {
			return Verdict{}, err
		}
	}
	g.compare(&e)
	const wholeFrom, mistakenFrom = 0.9, 0.5
	v := Verdict{g.findAspects(&e), e.mistaken() >= mistakenFrom && e.mistake.match() >= mistakenFrom}
	isSound := e.voidFlag == "" && e.evidence().doubt() < sureFrom &&
		!slices.ContainsFunc(v.Findings, func(f AspectFinding) bool { return f.IsContradicted })
	if e.isCopy() || isSound && e.nearest.Recall >= wholeFrom && e.baseline().Share >= wholeFrom {
		for i := range v.Findings { // a whole right answer makes every point, in whatever words
			v.Findings[i] = AspectFinding{Share: 1, IsSure: true}
		}
	}
	return v, nil
}
