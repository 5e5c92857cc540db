// Package cell turns the text of a table's cells into values.
package cell

import "regexp"

// Kind is how a column's text is read.
type Kind int

// The kinds of column.
const (
	Identifier Kind = iota
	Label           // an identifier for which "." or "N/A" also means none
	Prose
	Number
	Share // of the marks, as a rule works it out
	Time
	Boolean
)

// IsText reports whether values of the kind stay text.
func (k Kind) IsText() bool { return k <= Prose }

// Value is one cell, read.
type Value struct {
	Text       string
	Number     float64 // of a number, a share or a boolean
	Micros     int64   // of a time, since 1970
	IsSet      bool
	HasSeconds bool
}

// IsMissing knows how databases, R, SAS and spreadsheets write that there is no value. The freer
// a column's text, the fewer of those spellings it can spare: "-" may well name a concept.
func (k Kind) IsMissing(text string) bool {
	switch text {
	case "":
		return true
	case "NULL", "null", `\N`:
		return k != Prose
	case ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan":
		return k != Prose && k != Identifier
	case "-", "None":
		return k == Number || k == Time
	}
	return false
}

var formulaError = regexp.MustCompile(`^#(N/[ABD]|NV|GETTING_DATA|[¡¿]?\p{Lu}[\p{Lu}/0_]+[!?])$`)

// IsFormulaError knows what a spreadsheet shows for a formula that failed, such as #REF!, in several languages.
func IsFormulaError(text string) bool {
	return text != "" && text[0] == '#' && formulaError.MatchString(text)
}
