package cell

import (
	"slices"
	"strings"
	"unicode"
)

// Map converts each of a row's cells, or of any other list.
func Map[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

// Find finds the first of the names that a header has, or gives -1.
func Find(header []string, names ...string) int {
	for _, name := range Map(names, Fold) {
		if at := slices.IndexFunc(header, func(written string) bool { return Fold(written) == name }); at >= 0 {
			return at
		}
	}
	return -1
}

// HasAll reports whether a header has every one of the names.
func HasAll(header []string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return Find(header, name) < 0 })
}

// At is empty for a column that the header or the row lacks.
func At(cells []string, place int) string {
	if place < 0 || place >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[place])
}

// IsBlank reports whether a row holds only spaces.
func IsBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(text string) bool { return strings.TrimSpace(text) != "" })
}

// IsFiller knows rows that only part or frame a table: empty ones, rules, and Markdown's fences.
func IsFiller(cells []string) bool {
	for i, text := range cells {
		switch text = strings.TrimSpace(text); {
		case text == "":
		case unicode.IsLetter(rune(text[0])) || unicode.IsDigit(rune(text[0])): // which spares most rows the rest
			return false
		case strings.HasPrefix(text, "```"), strings.HasPrefix(text, "~~~"):
			return IsBlank(cells[i+1:])
		case len(text) < 3 || strings.TrimLeft(text, "-=:+| ") != "":
			return false
		}
	}
	return true
}

var totalLabels = strings.Fields(`total totals subtotal grandtotal average averages classaverage overallaverage avg median
	summe gesamt mittelwert moyenne promedio`)

// IsTotal knows the labels of the rows that people add under a table. None is a person's name.
func IsTotal(text string) bool { return slices.Contains(totalLabels, Fold(text)) }

// Filled counts the cells that hold more than spaces.
func Filled(cells []string) (count int) {
	for _, text := range cells {
		if strings.TrimSpace(text) != "" {
			count++
		}
	}
	return count
}
