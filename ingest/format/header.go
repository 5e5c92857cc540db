package format

import (
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// headerSearch keeps a row of data from being taken for the header because it holds a word such as "student".
type headerSearch struct {
	widest int // of the rows so far that hold no number
}

// fit is a row's fit as the header, or -1 if it holds a number and stands under as wide a row that holds none.
func (s *headerSearch) fit(cells []string, fit int) int {
	filled := cell.Filled(cells)
	hasNumber := slices.ContainsFunc(cells, func(text string) bool {
		return cell.HasDigit(text) && strings.Trim(text, "0123456789.,:/- ") == ""
	})
	if !hasNumber {
		s.widest = max(s.widest, filled)
	} else if filled <= s.widest && fit < PerfectFit {
		return -1
	}
	return fit
}
