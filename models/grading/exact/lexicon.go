package exact

import (
	"embed"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tracebook/internal/text"
)

//go:embed lexicons negations.txt
var files embed.FS

// class is what a word does in a sentence.
type class uint8

const (
	content     class = iota
	function          // says little
	negation          // denies what follows
	negative          // a verb that denies what follows, unless it is denied itself: prevent, fail
	conjunction       // starts a clause, as punctuation does
	direction         // relates two things that cannot change places: than, into
	agent             // marks the passive: by
)

var classNames = map[string]class{
	"function": function, "negation": negation, "negative": negative,
	"conjunction": conjunction, "direction": direction, "agent": agent,
}

// numeral is a number's word. A power multiplies what stands before it, and a part does so only after "one".
type numeral struct {
	value           float64
	isPower, isPart bool
}

// lexicon is a language's closed classes of words, and its commonest opposites.
type lexicon struct {
	language           string
	hasDecimalComma    bool
	classes            map[string]class
	numerals           map[string]numeral
	phrases, operators map[string]string // to what they stand for; _ joins their words
	symmetric          map[string]bool   // stems of relations that hold both ways
	poles              map[string][]int  // by stem: the number of each scale it is on, negative at one end
}

// entries yields each line's kind and words.
func entries(file string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		content, _ := files.ReadFile(file) // a language may have none
		for line := range strings.Lines(string(content)) {
			if kind, words, isEntry := strings.Cut(line, ":"); isEntry && line[0] != '#' {
				yield(kind, strings.Fields(words))
			}
		}
	}
}

var lexicons = sync.OnceValue(func() (all []*lexicon) {
	for _, language := range append(text.Languages(), "chinese") {
		all = append(all, newLexicon(language))
	}
	return all
})

func newLexicon(language string) *lexicon {
	l := &lexicon{
		language: language, classes: map[string]class{}, numerals: map[string]numeral{},
		phrases: map[string]string{}, operators: map[string]string{}, symmetric: map[string]bool{},
		poles: map[string][]int{},
	}
	tokenizer, units, scales := text.NewTokenizer(language), 0.0, 0
	for _, word := range Negations(language) {
		l.classes[word] = negation
	}
	for kind, words := range entries("lexicons/" + language + ".txt") {
		scales++
		pole := scales
		for i, word := range words {
			word, meaning, _ := strings.Cut(word, "=")
			switch kind {
			case "decimal":
				l.hasDecimalComma = true
			case "units":
				l.numerals[word], units = numeral{value: units}, units+1
			case "tens":
				l.numerals[word] = numeral{value: float64(20 + 10*i)}
			case "powers", "parts":
				l.numerals[word] = numeral{parseFraction(meaning), true, kind == "parts"}
			case "phrase":
				l.phrases[word] = meaning
			case "operator":
				l.operators[word] = meaning
			case "symmetric":
				l.symmetric[tokenizer.Stem(word)] = true
			case "opposite":
				if word == "/" {
					pole = -pole
				}
				for _, form := range degrees(word) {
					l.poles[tokenizer.Stem(form)] = append(l.poles[tokenizer.Stem(form)], pole)
				}
			default:
				l.classes[word] = classNames[kind]
				if _, isTaken := l.classes[unaccented(word)]; !isTaken {
					l.classes[unaccented(word)] = classNames[kind]
				}
			}
		}
	}
	return l
}

// Negations are a language's words of denial, with the longer ones of all others and those in other letters than
// Latin. No language mistakes those, so most courses need no setting to have them found.
func Negations(language string) (found []string) {
	add := func(own string, words []string) {
		for _, word := range words {
			isLatin := strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
			if !isLatin || len(word) > 3 || own == language || language == "none" && own == "english" {
				found = append(found, word)
			}
		}
	}
	for own, words := range entries("negations.txt") {
		add(own, words)
	}
	for _, own := range append(text.Languages(), "chinese") {
		for kind, words := range entries("lexicons/" + own + ".txt") {
			if kind == "negation" {
				add(own, words)
			}
		}
	}
	return found
}

// degrees spells an English adjective that ends in + in each way that its comparative and superlative might be.
func degrees(word string) []string {
	base, isAdjective := strings.CutSuffix(word, "+")
	if !isAdjective {
		return slices.DeleteFunc([]string{word}, func(word string) bool { return word == "/" })
	}
	forms, cut, last := []string{base}, base[:len(base)-1], base[len(base)-1:]
	for _, start := range []string{strings.TrimSuffix(base, "e"), base + last, cut + "i"} {
		forms = append(forms, start+"er", start+"est")
	}
	return forms
}

func parseFraction(s string) float64 {
	above, below, isFraction := strings.Cut(s, "/")
	value, _ := strconv.ParseFloat(above, 64)
	if divisor, _ := strconv.ParseFloat(below, 64); isFraction {
		return value / divisor
	}
	return value
}

func unaccented(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// lexiconFor is that of the given language, unless the texts have more of another's function words.
func lexiconFor(language string, texts []string) (chosen *lexicon) {
	words, most := scan(strings.Join(texts, "\n")), -1.0
	for _, l := range lexicons() {
		var count float64
		for _, word := range words {
			_, isNumeral := l.numerals[word.text]
			class := l.classes[word.text]
			if len(word.text) > 1 && (isNumeral || class != content && class != negation) { // a letter may be a variable
				count++
			}
		}
		if l.language == language {
			count += 0.5
		}
		if count > most {
			chosen, most = l, count
		}
	}
	return chosen
}
