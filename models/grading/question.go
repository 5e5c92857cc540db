package grading

import (
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/exact"
	"tracebook/models/grading/lsa"
)

// Grader compares texts in one space. It serves one goroutine.
type Grader struct {
	*lsa.Space
	*text.Tokenizer
	*exact.Reader
}

// NewGrader returns a grader in the space's language.
func NewGrader(space *lsa.Space) Grader {
	// A term that only a few texts have weighs more than this, so a mistake that some students share is still mended.
	const commonBelow = 0.72
	tokenizer := text.NewTokenizer(space.Language)
	isCommon := func(word string) bool { return space.Weight(tokenizer.Stem(word)) < commonBelow }
	return Grader{space, tokenizer, exact.NewReader(space.Language, isCommon)}
}

// Vectors folds plain texts into the space.
func (g Grader) Vectors(texts ...string) (vectors []lsa.Vector) {
	for _, plain := range texts {
		vectors = append(vectors, g.Fold(g.Terms(plain)))
	}
	return vectors
}

// Question is a question's script items, folded into the space. Graders may share it.
type Question struct {
	// For the paper's measures.
	aspects       []Aspect
	aspectVectors [][]lsa.Vector
	good, bad     []lsa.Vector

	// For the score.
	exact                          *exact.Question
	wordings                       []string
	terms                          termSet // of the wordings
	references, mistakes           []reference
	points                         [][]reference // each aspect's wordings
	listsAspects, hasPartialCredit bool
	referenceTerms                 termSet
	referencePairs                 text.Set[uint64]
	hints                          map[string]string // by aspect id, which is empty for the whole question
}

// Questions prepares a script, by question id.
func (g Grader) Questions(script []Item) map[string]*Question {
	questions := map[string]*Question{}
	for id, items := range ByQuestion(script) {
		questions[id] = g.Question(items)
	}
	return questions
}

// Question prepares one question's items.
func (g Grader) Question(items []Item) *Question {
	items = withWords(items)
	q := &Question{aspects: Aspects(items), good: g.Vectors(References(items)...), bad: g.Vectors(Texts(items, "bad")...)}
	for _, aspect := range q.aspects {
		q.aspectVectors = append(q.aspectVectors, g.Vectors(aspect.Wordings...))
	}
	q.hints = map[string]string{}
	for _, kind := range []string{"prompt", "hint"} { // backward, so that the first hint stays, or else the first prompt
		for _, item := range slices.Backward(items) {
			if item.Kind == kind {
				q.hints[item.AspectID] = text.Plain(item.Text)
			}
		}
	}

	items = inNotation(items)
	for _, wording := range Texts(items, "question") {
		q.wordings, q.terms = append(q.wordings, singleSpaced(wording)), text.NewSet(append(q.terms, g.Terms(wording)...))
	}
	q.exact = g.Reader.Question(q.wordings, Texts(items, "ideal", "good", "aspect", "bad"))
	q.references, q.mistakes = g.newReferences(q, References(items)), g.newReferences(q, Texts(items, "bad"))
	for _, r := range q.references {
		q.referenceTerms = text.NewSet(append(q.referenceTerms, r.terms...))
		q.referencePairs = text.NewSet(append(q.referencePairs, r.pairs...))
	}
	q.hasPartialCredit = slices.ContainsFunc(items, func(item Item) bool { return item.MaxScore > 1 })
	q.listsAspects = len(q.aspects) > 1 && Texts(items, "aspect") != nil
	aspects := Aspects(items)
	if len(aspects) != len(q.aspects) { // the notation cuts its sentences otherwise
		aspects = q.aspects
	}
	for i, aspect := range aspects {
		var others []string
		for _, other := range slices.Concat(aspects[:i], aspects[i+1:]) {
			others = append(others, other.Wordings[0])
		}
		q.points = append(q.points, g.newReferences(q, aspect.Wordings, others...))
	}
	return q
}

func (q *Question) hasReference() bool { return len(q.references) > 0 }

func singleSpaced(plain string) string { return strings.Join(strings.Fields(plain), " ") }
