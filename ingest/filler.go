package ingest

import (
	"slices"
	"strings"
)

// isFiller knows rows that only part or frame a table: empty ones, rules, and Markdown's fences.
func isFiller(cells []string) bool {
	for i, text := range cells {
		switch text = strings.TrimSpace(text); {
		case text == "":
		case strings.HasPrefix(text, "```"), strings.HasPrefix(text, "~~~"):
			return isBlank(cells[i+1:])
		case len(text) < 3 || strings.Trim(text, "-=:+| ") != "":
			return false
		}
	}
	return true
}

// beginsWithWord spares most rows the search for filler.
func beginsWithWord(cells []string) bool {
	if len(cells) == 0 || cells[0] == "" {
		return false
	}
	first := cells[0][0]
	return first >= '0' && first <= '9' || first >= 'A' && first <= 'Z' || first >= 'a' && first <= 'z'
}

// totalLabels begin the rows that people add under a table. None is a person's name.
var totalLabels = strings.Fields("total totals subtotal grandtotal average averages classaverage overallaverage avg median summe gesamt mittelwert moyenne promedio")

func isTotal(text string) bool { return slices.Contains(totalLabels, fold(text)) }
