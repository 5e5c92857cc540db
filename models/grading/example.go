package grading

import (
	"regexp"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/exact"
	"tracebook/models/grading/lsa"
)

// example is an answer as the model sees it. It is filled in steps, each only where it is needed.
type example struct {
	// From tokenize.
	question  *Question
	reading   *Reading // nil without a language model
	text      string   // spelling mended, and without the question pasted back or a word said again straight away
	statement exact.Statement
	sequence  []string
	terms     termSet
	voidFlag  string // set if the answer says nothing

	// From compare.
	pairs            text.Set[uint64]
	vector           lsa.Vector
	known            float64 // the share of the terms that the space or a reference has
	nearest, mistake comparison
	floor, ceiling   float64

	support, centrality, meanMatch float64 // from peers.describe
	features                       []float64
}

func (g Grader) tokenize(q *Question, answer *Answer) example {
	plain := singleSpaced(text.Notation(answer.Text))
	e := example{question: q, reading: answer.Reading, text: plain, sequence: slices.Compact(g.Terms(plain))}
	e.terms = text.NewSet(e.sequence)
	if !slices.ContainsFunc(q.references, func(r reference) bool { return slices.Equal(r.terms, e.terms) }) {
		if len(q.terms) > 0 && slices.Equal(e.terms, q.terms) {
			e.voidFlag = RepeatsQuestion
		}
		for _, wording := range q.wordings {
			if len(q.terms) > 1 { // a lone word is a title, which answers may use
				e.text = strings.Replace(e.text, wording, "", 1)
			}
		}
	}
	if e.text = strings.Join(slices.Compact(strings.Fields(e.text)), " "); q.hasReference() {
		e.statement = g.Read(q.exact, e.text)
		e.text = e.statement.Text
	}
	if e.text != plain {
		e.sequence = slices.Compact(g.Terms(e.text))
		e.terms = text.NewSet(e.sequence)
	}
	if q.isAttachment(answer.Text) {
		e.voidFlag = Attachment
	} else if plain == "" {
		e.voidFlag = Blank
	}
	return e
}

var (
	// attached is how Moodle reports a file, a picture or a link in a rich-text box, a link, or a file's name.
	attached = regexp.MustCompile(`(?i)\battachments?:.*\(\d[\d.,]*[\s\x{a0}]*(bytes|[kmg]b)\)|` +
		`<(img|video|audio|iframe|object)\b[^<>]*>|<a\s[^<>]*>[^<]*</a>|https?://\S+|` +
		`^[^\n/]{1,80}\.(pdf|docx?|odt|rtf|pages|pptx?|xlsx?|jpe?g|png|heic|mp[34]|m4a|mov|zip|txt|csv|py|ipynb|gif|wav)[\])]?$`)
	mayBeAttached = regexp.MustCompile(`[:<]|\.\w{2,5}[\])]?\s*$`)
)

// isAttachment is true of an answer that says little more than where the real one is, unless the script's does too.
func (q *Question) isAttachment(written string) bool {
	const fewestOwnWords, longest = 5, 2000
	if len(written) > longest && !strings.Contains(written, "<img") || !mayBeAttached.MatchString(written) {
		return false
	}
	rest := attached.ReplaceAllString(strings.TrimSpace(written), "")
	return rest != strings.TrimSpace(written) && !text.HasWords(text.Plain(rest), fewestOwnWords) &&
		!slices.ContainsFunc(q.references, func(r reference) bool { return attached.MatchString(r.text) })
}

// compare sets an answer beside the script.
func (g Grader) compare(e *example) {
	q := e.question
	e.pairs, e.vector = wordPairs(e.sequence), g.Fold(e.terms)
	for _, term := range e.terms {
		e.known += indicator(g.Has(term) || q.referenceTerms.Has(term))
	}
	e.known /= float64(max(len(e.terms), 1))
	e.nearest, e.mistake = g.nearest(q.references, e), g.nearest(q.mistakes, e)
	switch isRead := q.hasReference() && (e.reading != nil || e.nearest.IsValue); {
	case e.voidFlag != "":
	case e.known == 0 && e.nearest.gramRecall+e.nearest.Recall == 0 && !isRead:
		e.voidFlag = NoKnownTerms
	case q.hasReference() && e.nearest.gramRecall == 0 && e.nearest.Conflict == 0 && len(e.terms.Without(q.terms)) == 0:
		e.voidFlag = RepeatsQuestion
	}
	e.floor, e.ceiling = g.bounds(e)
}

// isCopy is true if the answer repeats a reference word for word.
func (e *example) isCopy() bool {
	own := normalized(e.text)
	return e.statement.Corrections == 0 && slices.ContainsFunc(e.question.references, func(r reference) bool { return r.text == own })
}
