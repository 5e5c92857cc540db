package platform

import (
	"path"
	"regexp"
	"strings"

	"tracebook/ingest/cell"
)

// QuizSeparator parts a quiz's name from a question's in an item's id. The macro quiz_of relies on it.
const QuizSeparator = " / "

var (
	// What a browser, Canvas, Moodle and Microsoft Forms add to a name at each download.
	downloadStamp = regexp.MustCompile(`(^|/)\d{4}-\d\d-\d\dT\d{4}_|(?:-\d{8}_\d{4}(?:-[a-z]+_separated)?| ?\((?:1-)?\d+\))+$`)
	exportSuffix  = regexp.MustCompile(`(?i)(?: \(responses\)| - form responses \d+| - sheet1| - attempt details)+$`)
	firstSheet    = regexp.MustCompile(
		`(?i)^(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha|form responses|form)? ?1?$`)
	shortNumber    = regexp.MustCompile(`\d+`)
	datedName      = regexp.MustCompile(`(?i)\d{4}|\d[-_.]\d|(?:\b|_)(?:v|version|copy) ?\d`)
	correctionWord = regexp.MustCompile(`^(?:re(?:mark|grad|vis)ed|corrected|fixed|updated|moderated|amended)$`)
	retakenName    = regexp.MustCompile(`(?i)re-?(?:take|sit|test|do|try)|post-?(?:test|quiz)|second (?:try|attempt)`)
)

// WithoutStamp gives a file's name, which has no extension, as it is in every download.
func WithoutStamp(stem string) string { return downloadStamp.ReplaceAllString(stem, "$1") }

// QuizName names a quiz after its file, which is given by its path below the input folder.
func QuizName(file string) string {
	file = strings.TrimSuffix(file, ".gz")
	stem := WithoutStamp(strings.TrimSuffix(file, path.Ext(file)))
	return strings.ReplaceAll(cell.Tidy(exportSuffix.ReplaceAllString(stem, "")), QuizSeparator, "/")
}

// sheetName adds the name of a workbook's sheet to the quiz's, unless it says nothing more.
func sheetName(file, sheet string) string {
	name := QuizName(file)
	if sheet = cell.Tidy(sheet); firstSheet.MatchString(sheet) || cell.Fold(sheet) == cell.Fold(path.Base(name)) {
		return name
	}
	return name + QuizSeparator + sheet
}

// IsCorrectionOf reports whether a name is another with a word such as "re-marked".
func IsCorrectionOf(name, earlier string) bool {
	return correctionWord.MatchString(strings.Replace(cell.Fold(name), cell.Fold(earlier), "", 1))
}

// AreTwoQuizzes reports whether the names alone tell two quizzes apart, as quiz1 from quiz2 or from its retake.
// A date or a version's number may as well mark a later copy.
func AreTwoQuizzes(a, b string) bool {
	blank := func(name string) string { return shortNumber.ReplaceAllString(cell.Fold(name), "0") }
	return retakenName.MatchString(a) != retakenName.MatchString(b) ||
		cell.Fold(a) != cell.Fold(b) && blank(a) == blank(b) && !datedName.MatchString(a)
}
