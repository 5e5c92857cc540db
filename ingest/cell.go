package ingest

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// kind is how a column's text is read.
type kind int

const (
	identifier kind = iota
	label           // an identifier for which "." or "N/A" also means none
	prose
	number
	share // of the marks, as a rule works it out
	moment
	boolean
)

// cell is one value of a row.
type cell struct {
	text       string
	number     float64 // of a number, a share or a boolean
	micros     int64   // of a moment, since 1970
	isSet      bool
	hasSeconds bool
}

func booleanCell(is bool) cell {
	if is {
		return cell{isSet: true, number: 1}
	}
	return cell{isSet: true}
}

// shareCell holds a share within 0 and 1. One that is short of 1 stays so as a 32-bit float.
func shareCell(share float64) cell {
	const belowOne = 1 - 1.0/(1<<24)
	if share >= 1 {
		return cell{isSet: true, number: 1}
	}
	return cell{isSet: true, number: max(0, min(share, belowOne))}
}

// tidy makes the spellings of one text equal: no space around it, and accents composed.
func tidy(text string) string {
	if !isSolid(text) {
		text = strings.TrimSpace(text)
	}
	for i := range len(text) {
		if text[i] >= 0x80 {
			return norm.NFC.String(strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(unseen, r) }))
		}
	}
	return text
}

// isSolid reports, cheaply, that a text begins and ends with ASCII that is no space or quotation mark.
func isSolid(text string) bool {
	const first, last = '#', '~'
	return text != "" && text[0]-first <= last-first && text[len(text)-1]-first <= last-first
}

func holdsControl(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' {
			return true
		}
	}
	return false
}

// unseen are the spaces of no width and the marks of direction that come along with pasted text.
const unseen = "\u200b\u200e\u200f\u2060\ufeff"

// narrow writes full-width digits, letters and marks, as East Asian keyboards type them, in ASCII.
func narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '−':
			return '-'
		}
		return r
	}, text)
}

var roundedNumber = regexp.MustCompile(`^\d([.,]\d{1,8})?E\+\d\d$`)

// isRounded knows how a spreadsheet saves a long number: 1.77261E+12 stands for many.
func isRounded(text string) bool {
	return len(text) > 4 && text[len(text)-3] == '+' && roundedNumber.MatchString(text)
}

// isMissing knows how databases, R, SAS and spreadsheets write that there is no value. The freer
// a column's text, the fewer of those spellings it can spare: "-" may well name a concept.
func (k kind) isMissing(text string) bool {
	switch text {
	case "":
		return true
	case "NULL", "null", `\N`:
		return k != prose
	case ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan":
		return k != prose && k != identifier
	case "-", "None":
		return k == number || k == moment
	}
	return false
}

// parseOutcome reads a share of full marks, or a word for right or wrong.
func parseOutcome(text string) (float64, bool) {
	if text == "1" || text == "0" {
		return float64(text[0] - '0'), true
	}
	switch text = narrow(text); strings.ToLower(text) {
	case "1", "true", "t", "yes", "y", "correct", "right", "pass", "passed", "success", "✓", "✔", "wahr", "vrai", "verdadero", "ja", "oui", "sí",
		"si", "richtig", "correcto", "juste", "✅":
		return 1, true
	case "0", "false", "f", "no", "n", "incorrect", "wrong", "fail", "failed", "failure", "✗", "✘", "falsch", "faux", "falso", "nein", "non",
		"incorrecto", "❌":
		return 0, true
	case "partial", "partially correct":
		return 0.5, true
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	share, ok := parseNumber(strings.TrimSpace(digits))
	if isPercent {
		return share / 100, ok && share >= 0 && share <= 100*mostExtraCredit
	}
	return share, ok && share >= 0 && share <= 1
}

var (
	// 1,234 is a thousand and more in one country and little over one in the next.
	ambiguousMark = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	groupedPoint  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+(\.\d+)?$`)
	groupedComma  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([. '’\x{a0}\x{202f}]\d{3})+(,\d+)?$`)
	groupMarks    = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

// parseNumber reads a finite number with a decimal point or comma.
func parseNumber(text string) (float64, bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return float64(n), true
	}
	text = narrow(text)
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		switch {
		case ambiguousMark.MatchString(text):
			return 0, false
		case groupedComma.MatchString(text):
			text = groupMarks.Replace(strings.ReplaceAll(text, ".", ""))
		case groupedPoint.MatchString(text):
			text = groupMarks.Replace(strings.ReplaceAll(text, ",", ""))
		}
		n, err = strconv.ParseFloat(strings.ReplaceAll(text, ",", "."), 64)
	}
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}
