// Package exact checks what similarity cannot see in an answer: its numbers, units and formulas, its negations and
// opposites, and which thing does what to which. It also mends the answer's spelling from the script.
package exact

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"tracebook/internal/text"
)

// Reader reads the texts of one course. It serves one goroutine.
type Reader struct {
	language   string
	isCommon   func(word string) bool
	tokenizers map[string]*text.Tokenizer
}

// NewReader takes one of text.Languages. A word that is common in the course is never taken for a misspelling.
func NewReader(language string, isCommon func(word string) bool) *Reader {
	return &Reader{language, isCommon, map[string]*text.Tokenizer{}}
}

func (r *Reader) stem(l *lexicon, word string) string {
	if r.tokenizers[l.language] == nil {
		r.tokenizers[l.language] = text.NewTokenizer(l.language)
	}
	return r.tokenizers[l.language].Stem(word)
}

// Question is the setting in which answers are read. Readers may share it.
type Question struct {
	*lexicon
	asked     []term
	stems     map[string]bool // of the script
	spellings []spelling
	formulas  map[string]bool  // as the script's answers write them
	choices   map[string][]int // poles for the two sides of "a stack or a queue?", by stem
	// Of the values in the script's answers.
	tolerance  float64 // the least, so that no answer is rounded more roughly
	hasPercent bool
	isLatin    bool
}

// Question takes a question's wordings and the script's answers to it, right or wrong, all as text.Notation.
func (r *Reader) Question(asked, answers []string) *Question {
	all := slices.Concat(answers, asked)
	q := &Question{lexicon: lexiconFor(r.language, all), stems: map[string]bool{}, formulas: map[string]bool{}}
	for _, t := range scan(strings.Join(all, "\n")) {
		if t.kind != word || slices.ContainsFunc(q.spellings, func(s spelling) bool { return s.word == t.text }) {
			continue
		}
		stem := r.stem(q.lexicon, t.text)
		if q.stems[stem] = true; len(t.text) > 2 && q.classes[t.text] != negation && q.classes[t.text] != function {
			q.spellings = append(q.spellings, spelling{t.text, stem, sound(t.text)})
		}
	}
	q.isLatin = !slices.ContainsFunc(answers, func(answer string) bool { return strings.ContainsFunc(answer, isOtherAlphabet) })
	q.hasPercent, q.tolerance, q.choices = true, math.Inf(1), r.choices(q, strings.Join(asked, "\n"))
	scripted := r.Read(q, strings.Join(answers, "\n")).terms
	q.hasPercent = strings.Contains(strings.Join(asked, ""), "percent")
	for _, t := range scripted {
		if t.value != nil {
			q.formulas[t.value.written], q.hasPercent = true, q.hasPercent || t.value.unit == units["%"]
			q.tolerance = min(q.tolerance, cmp.Or(t.value.tolerance, q.tolerance))
		}
	}
	q.asked = r.Read(q, strings.Join(asked, "\n")).terms
	return q
}

func isOtherAlphabet(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Common)
}

// or is the word in each lexicon's language.
var or = []string{"or", "o", "ou", "oder", "или", "أو"}

// choices makes opposites of two words that a question offers, as the last before its question mark.
func (r *Reader) choices(q *Question, asked string) map[string][]int {
	const firstPole = 1000 // past those of any lexicon
	tokens := slices.DeleteFunc(scan(asked), func(t token) bool {
		return q.classes[t.text] == function && !slices.Contains(or, t.text)
	})
	choices := map[string][]int{}
	for i := 1; i+2 < len(tokens); i++ {
		if a, b := tokens[i-1], tokens[i+1]; slices.Contains(or, tokens[i].text) && a.kind == word && b.kind == word &&
			tokens[i+2].text == "?" {
			choices[r.stem(q.lexicon, a.text)], choices[r.stem(q.lexicon, b.text)] = []int{firstPole + i}, []int{-firstPole - i}
		}
	}
	return choices
}

// IsEnglish tells whether the question's script is in English.
func (q *Question) IsEnglish() bool { return q.language == "english" && q.isLatin }

// term is a word or a value that bears on what a text says.
type term struct {
	stem           string
	class          class
	poles          []int
	value          *value
	isAsked        bool   // the question has it too
	symbol         string // as written, if it has two letters, whose case may matter
	isOneLetterOff bool
}

// Statement is a text as the checks see it.
type Statement struct {
	Text        string // with its spelling mended
	Corrections int
	isHedged    bool   // it offers one thing or another
	operators   string // those of logic and comparison
	terms       []term
	clauses     [][]term
}

// unmirrored spells a comparison one way round, since its value says which way it goes.
var unmirrored = strings.NewReplacer(">", "<", "≥", "≤")

// Read takes text.Notation.
func (r *Reader) Read(q *Question, notation string) (s Statement) {
	const longestClause = 40
	c := &cursor{lexicon: q.lexicon, tokens: scan(notation)}
	s.Text, s.Corrections = r.mend(q, notation, c.tokens)
	for i, t := range c.tokens {
		s.isHedged = s.isHedged || slices.Contains(or, t.text) && q.classes[t.text] != content && i > 0
		if t.kind == symbol && strings.Contains("&|=≠<>≤≥", t.text) {
			s.operators += unmirrored.Replace(t.text)
		}
	}
	var ends []int
	for start := 0; c.place < len(c.tokens); {
		terms, endsClause := r.next(q, c)
		for _, t := range terms {
			if last := len(s.terms) - 1; t.class == negative && last >= start && s.terms[last].class == negation {
				s.terms = s.terms[:last]
				continue
			} else if t.class == negative {
				t.class = negation
			}
			t.isAsked = slices.ContainsFunc(q.asked, t.is)
			s.terms = append(s.terms, t)
		}
		if endsClause || c.place == len(c.tokens) || len(s.terms)-start >= longestClause {
			ends, start = append(ends, len(s.terms)), len(s.terms)
		}
	}
	start := 0
	for _, end := range ends {
		if end > start {
			s.clauses, start = append(s.clauses, s.terms[start:end]), end
		}
	}
	return s
}

// Apart makes the terms that other statements have too count as little as the question's, unless none is left.
func (s Statement) Apart(others []Statement) Statement {
	terms := slices.Clone(s.terms)
	for i, t := range terms {
		terms[i].isAsked = t.isAsked ||
			slices.ContainsFunc(others, func(other Statement) bool { return slices.ContainsFunc(other.terms, t.is) })
	}
	if slices.ContainsFunc(terms, func(t term) bool { return t.class == content && !t.isAsked }) {
		s.terms = terms
	}
	return s
}

// mend corrects the tokens, and returns the text with the same corrections.
func (r *Reader) mend(q *Question, notation string, tokens []token) (mended string, corrections int) {
	var b strings.Builder
	end := 0
	for i, t := range tokens {
		if t.kind != word {
			continue
		}
		if right, isSure := q.correct(t.text, r.stem(q.lexicon, t.text)); right != "" && (isSure || !r.isCommon(t.text)) {
			b.WriteString(notation[end:t.start] + right)
			tokens[i].isOneLetterOff = isOneLetterOff(t.text, right)
			tokens[i].text, end, corrections = right, t.end, corrections+1
		}
	}
	return b.String() + notation[end:], corrections
}

// next reads on by at least one token.
func (r *Reader) next(q *Question, c *cursor) (terms []term, endsClause bool) {
	t, start := c.peek(0), c.place
	if c.isListNumber() {
		c.place += 2
		return nil, true
	}
	values := c.values()
	isVague := c.place == start+1 && (c.classes[t.text] == function || c.numerals[t.text].isPower) // the one, in half
	if len(values) > 0 && (!isVague || len(c.tokens) <= 3 && c.peek(0).kind != word) {
		for _, v := range values {
			if v.tolerance = min(v.tolerance, q.tolerance); v.unit == units["%"] && !q.hasPercent { // 12% is not 12
				v.number, v.tolerance, v.unit = v.number/100, v.tolerance/100, unit{}
			}
			// A sum that is copied from the question is equal to its answer, but does not give it.
			isCopy := func(asked term) bool { return asked.value != nil && asked.value.written == v.written }
			if c.place == start+1 || q.formulas[v.written] || !slices.ContainsFunc(q.asked, isCopy) {
				terms = append(terms, term{value: &v})
			}
		}
		return terms, false
	}
	c.place = start
	if meaning, length := c.phrase(c.phrases); length > 0 {
		t.text, c.place = meaning, c.place+length-1
	}
	c.place++
	if t.text == "→" {
		return []term{{stem: t.text, class: direction}}, false
	} else if t.kind != word {
		return nil, strings.ContainsAny(t.text, ".,;:!?()\n—。、،؛")
	}
	class := c.classes[t.text]
	switch {
	case t.text == "no" && start == 0 && c.peek(0).kind == symbol:
		t.text, class = "false", content
	case isLetter(t) && t.isCapital && t.text != "i" && c.peek(-2).kind == word: // vitamin A
		class = content
	case class == function || class == conjunction:
		return nil, class == conjunction
	}
	stem := r.stem(q.lexicon, t.text)
	own := term{stem: stem, class: class, poles: c.poles[stem], isOneLetterOff: t.isOneLetterOff}
	if own.poles == nil {
		own.poles = q.choices[stem]
	}
	if len(t.written) == 2 {
		own.symbol = t.written
	}
	if own.poles == nil && class == content && strings.HasSuffix(t.text, "er") && c.peek(0).text == "than" &&
		c.poles[r.stem(q.lexicon, c.peek(-2).text)] == nil { // denser, but not "more water"
		return []term{{stem: "more", poles: c.poles["more"]}, own}, false
	}
	return []term{own}, false
}

// isListNumber is true of the "2." or "2)" that starts an item.
func (c *cursor) isListNumber() bool {
	before, mark := c.peek(-1), c.peek(1).text
	return c.peek(0).kind == digits && len(c.peek(0).text) == 1 && before.kind == symbol &&
		(before.text == "" || strings.ContainsAny(before.text, "\n.,;:")) && (mark == "." || mark == ")") &&
		c.peek(2).kind == word
}

// is tells whether two terms say the same.
func (t term) is(other term) bool {
	if t.value != nil || other.value != nil {
		return t.value != nil && other.value != nil && t.value.equals(*other.value)
	}
	return areRelated(t.stem, other.stem) ||
		slices.ContainsFunc(t.poles, func(pole int) bool { return slices.Contains(other.poles, pole) })
}

// areRelated is true of one stem, and of two that differ by an ending that the stemmer left: dens, densiti.
func areRelated(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) >= 4 && len(b) <= len(a)+3 && strings.HasPrefix(b, a) && !strings.ContainsAny(b, "0123456789")
}

func (t term) opposes(other term) bool {
	return slices.ContainsFunc(t.poles, func(pole int) bool { return slices.Contains(other.poles, -pole) }) ||
		t.value == nil && other.value == nil && areOppositeByPrefix(t.stem, other.stem)
}

var oppositePrefixes = [][2]string{
	{"", "un"}, {"", "in"}, {"", "im"}, {"", "ir"}, {"", "il"}, {"", "dis"}, {"", "non"}, {"", "de"}, {"", "an"},
	{"", "anti"}, {"in", "ex"}, {"im", "ex"}, {"in", "out"}, {"in", "de"}, {"en", "de"}, {"endo", "exo"},
	{"hyper", "hypo"}, {"homo", "hetero"}, {"over", "under"}, {"pre", "post"}, {"con", "di"}, {"micro", "macro"},
}

func areOppositeByPrefix(a, b string) bool {
	const shortestRoot = 3
	if a == "" || b == "" || a[len(a)-1] != b[len(b)-1] {
		return false
	}
	for _, pair := range oppositePrefixes {
		for _, p := range [][2]string{pair, {pair[1], pair[0]}} {
			root, hasFirst := strings.CutPrefix(a, p[0])
			other, hasSecond := strings.CutPrefix(b, p[1])
			isLong := len(root) > shortestRoot+1 || pair[0] != "" && len(root) >= shortestRoot
			if hasFirst && hasSecond && root == other && isLong {
				return true
			}
		}
	}
	return false
}
