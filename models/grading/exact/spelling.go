package exact

import (
	"slices"
	"strings"
)

// sounds spells alike the letters that are often written for one another.
var sounds = strings.NewReplacer(
	"tion", "shun", "sion", "shun", "ight", "it", "ph", "f", "ck", "k", "ch", "k", "qu", "kw", "wh", "w", "wr", "r",
	"kn", "n", "ce", "se", "ci", "si", "cy", "si", "c", "k", "q", "k", "x", "ks", "z", "s", "y", "i", "j", "g",
)

// sound is a word as it might be heard: without accents, doubled letters or a final e.
func sound(word string) []rune {
	letters := slices.Compact([]rune(sounds.Replace(unaccented(word))))
	if n := len(letters); n > 2 && letters[n-1] == 'e' {
		return letters[:n-1]
	}
	return letters
}

func isVowel(r rune) bool { return r == 'a' || r == 'e' || r == 'i' || r == 'o' || r == 'u' }

// misspelling is the Damerau-Levenshtein distance of two sounds, as a share of the most that is forgiven. A slip in
// a vowel costs less than one in a consonant, which more often makes another word: reflection, refraction.
func misspelling(said, right []rune) float64 {
	const longest, never = 40, 2
	forgiven := min(0.2*float64(len(right))-0.1, 1.6)
	if len(said) > longest || len(right) > longest || max(len(said)-len(right), len(right)-len(said)) > 3 ||
		said[0] != right[0] && (!isVowel(said[0]) || !isVowel(right[0]) || len(right) <= 4) {
		return never
	}
	gap := func(r rune) float64 {
		if isVowel(r) || r == 'h' || r == 'w' {
			return 0.45
		}
		return 1
	}
	var rows [3][longest + 1]float64
	for j, b := range right {
		rows[0][j+1] = rows[0][j] + gap(b)
	}
	for i, a := range said {
		before, above, row := &rows[(i+2)%3], &rows[i%3], &rows[(i+1)%3]
		row[0] = above[0] + gap(a)
		for j, b := range right {
			change := 1.25
			if a == b {
				change = 0
			} else if isVowel(a) && isVowel(b) || a == 's' && b == 'k' || a == 'k' && b == 's' {
				change = 0.5
			}
			row[j+1] = min(above[j]+change, above[j+1]+gap(a), row[j]+gap(b))
			if i > 0 && j > 0 && a == right[j-1] && b == said[i-1] {
				row[j+1] = min(row[j+1], before[j-1]+0.5)
			}
		}
	}
	return rows[len(said)%3][len(right)] / max(forgiven, 0.01)
}

// spelling is one of the script's words.
type spelling struct {
	word, stem string
	sound      []rune
}

// correct returns the script's word that an unknown one is a misspelling of, if any. It is sure of a
// small slip in a long word.
func (q *Question) correct(word, stem string) (nearest string, isSure bool) {
	if len(word) < 3 || q.stems[stem] || q.isKnown(word, stem) || strings.ContainsAny(word, "0123456789") ||
		strings.Trim(word, "ivx") == "" { // a Roman numeral
		return "", false
	}
	heard, least := sound(word), 1.0
	for _, s := range q.spellings {
		distance := misspelling(heard, s.sound)
		if distance <= least && (distance < least || nearest == "") && !areOppositeByPrefix(stem, s.stem) {
			nearest, least = s.word, distance
		}
	}
	return nearest, len(word) >= 8 && least < 0.4
}

func (l *lexicon) isKnown(word, stem string) bool {
	_, isNumeral := l.numerals[word]
	_, isUnit := unitNamed(word)
	return l.classes[word] != content || isNumeral || isUnit || l.poles[stem] != nil
}

// isOneLetterOff is true of two words that differ in one letter, and in their sound.
func isOneLetterOff(a, b string) bool {
	differences := 0
	for i := 0; i < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			differences++
		}
	}
	return differences == 1 && !slices.Equal(sound(a), sound(b))
}
