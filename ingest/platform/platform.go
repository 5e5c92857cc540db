// Package platform turns the exports of other programs into rows of facts. It knows them by their content,
// whatever their files are called.
package platform

import (
	"errors"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

const quizFolders = "logs answers ratings script"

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
	{"Moodle quiz report", quizFolders, isMoodleHeader, readMoodle},
	{"Canvas Student Analysis", quizFolders, isCanvasHeader, readCanvas},
	{"Canvas New Quizzes Student Analysis", quizFolders, isCanvasNewHeader, readCanvasNew},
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
