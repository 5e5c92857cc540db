package ingest

// platform is another program's export, known by its content whatever the file is called.
//
// It has hasHeader and fromTable, or hasStart and fromText. Either way it gives a container whose
// header holds Tracebook's own column names for source.folder, and whose cells are text as a CSV
// file would hold it. Several of its rows may come from one line; each counts as a row read.
type platform struct {
	name    string // as source_files shows it
	folders string // those that it can fill, parted by spaces

	// hasHeader is asked about every line that could be a header, in a table of any container.
	hasHeader func(header []string) bool
	fromTable func(s source, table container) (container, error)

	// hasStart is shown the first startBytes of a file as UTF-8; the last line may be cut short.
	hasStart func(start string) bool
	fromText func(s source) (container, error)
}

// platforms are tried in order, those known by their start before those known by their header.
var platforms = []*platform{
	// Tables of research data.
	dataShop, assistments, eedi, sequences,

	// Quiz reports.
	moodle, canvas, canvasNew,

	// Streams of events.
	openEdX, xAPI, caliper,
}

const startBytes = 64 << 10

// conceptSeparator parts several concepts in one concept_id cell of logs or items.
const conceptSeparator = "\x1f"

// findPlatform gives the first platform that fills the folder and passes the test, or nil.
func findPlatform(folder string, test func(*platform) bool) *platform {
	for _, p := range platforms {
		if isListed(p.folders, folder) && test(p) {
			return p
		}
	}
	return nil
}

func platformOfHeader(folder string, header []string) *platform {
	return findPlatform(folder, func(p *platform) bool { return p.hasHeader != nil && len(header) > 0 && p.hasHeader(header) })
}

func platformOfStart(folder string, start func() string) *platform {
	return findPlatform(folder, func(p *platform) bool { return p.hasStart != nil && p.hasStart(start()) })
}
