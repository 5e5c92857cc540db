// Package platform turns the exports of other programs into rows of facts. It knows them by their content,
// whatever their files are called.
package platform

import (
	"errors"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// QuizFolders are those that a quiz report fills.
const QuizFolders = "logs answers ratings script"

// The formats that the loader tells apart, as source_files shows them.
const (
	Gradebook       = "gradebook"
	CanvasGradebook = "Canvas gradebook"
	MoodleGradebook = "Moodle gradebook"
	MoodleGrades    = "Moodle Grades report"
	MoodleResponses = "Moodle Responses report"
	GoogleForms     = "Google Forms"
	MicrosoftForms  = "Microsoft Forms"
	WrittenAnswers  = "sheet of answers"
	brightspace     = "Brightspace attempt details"
	CanvasClassic   = "Canvas Student Analysis"
	canvasNew       = "Canvas New Quizzes Student Analysis"
)

// UsesScript reports whether a format's headings find their questions in the script.
func UsesScript(format string) bool {
	return format == GoogleForms || format == MicrosoftForms || format == WrittenAnswers || format == brightspace
}

// IsQuizReport reports whether a format can fill each of QuizFolders.
func IsQuizReport(format string) bool {
	return UsesScript(format) || format == MoodleGrades || format == MoodleResponses || format == CanvasClassic ||
		format == canvasNew
}

// IsNamedByFile reports whether a format's items take any name that its file is given.
func IsNamedByFile(format string) bool {
	return UsesScript(format) || format == Gradebook || format == MoodleGradebook
}

// byStart are the logs that are known by the start of their text, whose last line may be cut short.
var byStart = []struct {
	name    string // as source_files shows it
	matches func(start string) bool
	read    func(*format.File) (format.Table, error)
}{
	{"sequences", startsWithSequence, readSequences},
	{openEdX.name, openEdX.hasStart, openEdX.read},
	{xAPI.name, xAPI.hasStart, xAPI.read},
	{caliper.name, caliper.hasStart, caliper.read},
}

// export is a table that is known by its header, in whatever format.
type export struct {
	name    string
	folders string // those that it can fill, parted by spaces
	matches func(header []string) bool
	read    func(*format.File, format.Table) (format.Table, error)
}

var byHeader = []export{
	{"DataShop", "logs", isDataShopHeader, readDataShop},
	{"ASSISTments", "logs", func(header []string) bool { return assistmentsYear(header) != "" }, readAssistments},
	{"Eedi", "logs items", func(header []string) bool { return eediTable(header) != "" }, readEedi},
	{OneRoster, "students", func(header []string) bool { return oneRosterTable(header) != "" }, readOneRoster},
	{"Moodle quiz report", QuizFolders, isMoodleHeader, readMoodle},
	{CanvasClassic, QuizFolders, isCanvasHeader, readCanvas},
	{canvasNew, QuizFolders, isCanvasNewHeader, readCanvasNew},
	{brightspace, QuizFolders, isBrightspaceHeader, readBrightspace},
	{CanvasGradebook, "logs students", isCanvasGradebook, readCanvasGradebook},
	{MoodleGradebook, "logs students", isMoodleGradebook, readMoodleGradebook},
}

// Read gives a platform's export under Tracebook's own column names, and any other file as its format gives it.
// Several rows may come from one line; each counts as a row read.
func Read(f *format.File) (format.Table, error) {
	if f.Folder == schema.Logs {
		start := f.Start()
		for _, log := range byStart {
			if log.matches(start) {
				f.Format, f.HasOwnHeader = log.name, true
				return log.read(f)
			}
		}
	}
	table, err := f.Table()
	if errors.Is(err, format.ErrExtension) {
		table, _ = format.Delimited(f) // an export may have any name
	} else if err != nil {
		return table, err
	}
	if e := exportOf(f.Options, table.Header); e != nil {
		f.Format, f.HasOwnHeader = e.name, true
		return e.read(f, table)
	}
	isPlain := f.Home == f.Folder && f.Match(table.Header).Check() == nil
	if err == nil && table.Header != nil && !isPlain && cell.IsListed(QuizFolders, f.Folder.Name) {
		return readWide(f, table)
	}
	return table, err
}

// exportOf knows a platform's header, unless input.columns says how to read that table.
func exportOf(o *format.Options, header []string) *export {
	for i, e := range byHeader {
		if cell.IsListed(e.folders, o.Folder.Name) && e.matches(header) &&
			(!o.Match(header).IsMapped() || e.name == OneRoster && namesOnlyStudent(o)) {
			return &byHeader[i]
		}
	}
	return nil
}

// Fit says how much a row looks like a header: a platform's, or the folder's own.
func Fit(o *format.Options, cells []string) int {
	if o.Folder == schema.Tables {
		return o.Match(cells).FitAsAnyTable()
	} else if exportOf(o, cells) != nil {
		return format.PerfectFit
	}
	return o.Match(cells).Fit()
}
