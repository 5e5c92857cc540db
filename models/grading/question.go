package grading

import (
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// Grader compares texts in one space. It serves one goroutine.
type Grader struct {
	*lsa.Space
	*text.Tokenizer
}

// NewGrader returns a grader in the space's language.
func NewGrader(space *lsa.Space) Grader { return Grader{space, text.NewTokenizer(space.Language)} }

// Vectors folds plain texts into the space.
func (g Grader) Vectors(texts ...string) (vectors []lsa.Vector) {
	for _, plain := range texts {
		vectors = append(vectors, g.Fold(g.Terms(plain)))
	}
	return vectors
}

// Question is a question's script items, folded into the space. Graders may share it.
type Question struct {
	wordings       []string
	terms          termSet // of the wordings
	aspects        []Aspect
	aspectVectors  [][]lsa.Vector
	good, bad      []lsa.Vector
	references     []reference
	referenceTerms termSet
	referencePairs text.Set[uint64]
	hints          map[string]string // by aspect id, which is empty for the whole question
}

// unknown stands for any question that the script lacks.
var unknown = &Question{}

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
	items, references := withWords(items), References(items)
	q := &Question{aspects: Aspects(items), good: g.Vectors(references...), bad: g.Vectors(Texts(items, "bad")...)}
	for _, aspect := range q.aspects {
		q.aspectVectors = append(q.aspectVectors, g.Vectors(aspect.Wordings...))
	}
	for _, wording := range Texts(items, "question") {
		q.wordings, q.terms = append(q.wordings, singleSpaced(wording)), text.NewSet(append(q.terms, g.Terms(wording)...))
	}
	for _, plain := range references {
		r := g.newReference(plain, q.terms)
		q.references = append(q.references, r)
		q.referenceTerms, q.referencePairs = append(q.referenceTerms, r.terms...), append(q.referencePairs, r.pairs...)
	}
	q.referenceTerms, q.referencePairs = text.NewSet(q.referenceTerms), text.NewSet(q.referencePairs)
	q.hints = map[string]string{}
	for _, kind := range []string{"prompt", "hint"} { // backward, so that the first hint stays, or else the first prompt
		for _, item := range slices.Backward(items) {
			if item.Kind == kind {
				q.hints[item.AspectID] = text.Plain(item.Text)
			}
		}
	}
	return q
}

func (q *Question) hasReference() bool { return len(q.references) > 0 }

func singleSpaced(plain string) string { return strings.Join(strings.Fields(plain), " ") }
