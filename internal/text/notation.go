package text

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	superscriptTag = regexp.MustCompile(`(?i)<sup>([^<]*\d[^<]*|[^<])</sup>`) // not the th of 19th
	superscripts   = regexp.MustCompile(`[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]+`)
	fraction       = regexp.MustCompile(`[¼-¾⅐-⅞]`)
)

// Notation is Plain text that keeps its mathematics: a superscript follows a caret, a subscript stands
// in line, and digits of every script are ASCII.
func Notation(written string) string {
	if strings.Contains(written, "</") {
		written = superscriptTag.ReplaceAllString(written, "^($1)")
	}
	plain := Plain(written)
	if utf8.RuneCountInString(plain) == len(plain) {
		return plain
	}
	plain = fraction.ReplaceAllString(superscripts.ReplaceAllString(plain, "^($0)"), " $0")
	return strings.Map(func(r rune) rune {
		for _, zero := range []rune{'٠', '۰', '०', '০', '๐'} {
			if r >= zero && r <= zero+9 {
				return '0' + r - zero
			}
		}
		if r == '٫' {
			return '.'
		}
		return r
	}, norm.NFKC.String(strings.ReplaceAll(plain, "º", "°")))
}
