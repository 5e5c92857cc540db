package progress

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out, as JSON would, the characters that would break a line, reorder it or
// command a terminal.
func Printable(text string) string {
	var printable strings.Builder
	printable.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '\n':
			printable.WriteString(`\n`)
		case r == '\t':
			printable.WriteString(`\t`)
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&printable, `\u%04x`, r)
		default:
			printable.WriteRune(r)
		}
	}
	return printable.String()
}
