package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	// 1,234 is a thousand and more in one country and little over one in the next.
	ambiguousNumber = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	groupedPoint    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+(\.\d+)?$`)
	groupedComma    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([. '’\x{a0}\x{202f}]\d{3})+(,\d+)?$`)
	roundedNumber   = regexp.MustCompile(`^\d([.,]\d{1,8})?E\+\d\d$`)
	fraction        = regexp.MustCompile(`(?i)^([\d.,]+)\s*(?:/|of|out of)\s*([\d.,]+)$`)
	groupMarks      = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

// ParseNumber reads a finite number with a decimal point or comma.
func ParseNumber(text string) (float64, bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return float64(n), true
	}
	text = Narrow(text)
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		switch {
		case IsAmbiguous(text):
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

// ParseFraction reads a mark that names its maximum: 2/3, 2 of 3 or 2 out of 3.
func ParseFraction(text string) (points, maximum float64, ok bool) {
	if !strings.ContainsAny(text, "/／fF") { // which spares most marks the pattern
		return 0, 0, false
	}
	parts := fraction.FindStringSubmatch(Narrow(text))
	if parts == nil {
		return 0, 0, false
	}
	points, hasPoints := ParseNumber(parts[1])
	maximum, hasMaximum := ParseNumber(parts[2])
	return points, maximum, hasPoints && hasMaximum && maximum > 0
}

// FormatNumber writes as few digits as tell the number.
func FormatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// IsAmbiguous reports whether a number's one point or comma could also part its thousands.
func IsAmbiguous(text string) bool { return ambiguousNumber.MatchString(text) }

// IsRounded knows how a spreadsheet saves a long number: 1.77261E+12 stands for many.
func IsRounded(text string) bool {
	return len(text) > 4 && text[len(text)-3] == '+' && roundedNumber.MatchString(text)
}

// Atoi is 0 for a group that is empty or holds letters.
func Atoi(digits string) int {
	if digits == "" { // an error would be allocated
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// MostExtraCredit is how many times the maximum a score may be. More is likelier a slip, such as 90 for 9.0.
const MostExtraCredit = 2

// ParseOutcome reads a share of full marks, or a word for right or wrong.
func ParseOutcome(text string) (float64, bool) {
	if text == "1" || text == "0" {
		return float64(text[0] - '0'), true
	}
	switch text = Narrow(text); strings.ToLower(text) {
	case "1", "true", "t", "yes", "y", "correct", "right", "pass", "passed", "success", "✓", "✔", "✅",
		"wahr", "vrai", "verdadero", "ja", "oui", "sí", "si", "richtig", "correcto", "juste":
		return 1, true
	case "0", "false", "f", "no", "n", "incorrect", "wrong", "fail", "failed", "failure", "✗", "✘", "❌",
		"falsch", "faux", "falso", "nein", "non", "incorrecto":
		return 0, true
	case "partial", "partially correct":
		return 0.5, true
	}
	if points, maximum, ok := ParseFraction(text); ok {
		return points / maximum, points <= MostExtraCredit*maximum
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	share, ok := ParseNumber(strings.TrimSpace(digits))
	if isPercent {
		return share / 100, ok && share >= 0 && share <= 100*MostExtraCredit
	}
	return share, ok && share >= 0 && share <= 1
}
