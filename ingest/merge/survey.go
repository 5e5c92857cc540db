package merge

import "strings"

// survey is what a staged column holds. It is noted as the rows go by, so that a batch can skip the queries that would
// find nothing, each of which would scan all its rows.
type survey uint8

const (
	hasValue survey = 1 << iota
	hasBlank
	hasDigits  // an id begins with a digit
	hasPadding // as the macro is_padded has it
)

func surveyID(id string) survey {
	switch {
	case id == "" || id[0] < '0' || id[0] > '9':
		return 0
	case id[0] == '0' && len(id) > 1 || strings.HasSuffix(id, ".0"):
		return hasDigits | hasPadding
	}
	return hasDigits
}

func (s survey) shows(finding survey) bool { return s&finding != 0 }
