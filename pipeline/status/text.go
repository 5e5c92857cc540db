package status

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tracebook/internal/progress"
)

const shownFiles = 10

// Text is the report for a person.
func (r Report) Text(now time.Time) string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-11s %s\n", label+":", progress.Printable(fmt.Sprintf(format, args...)))
	}
	when := func(instant time.Time) string {
		return fmt.Sprintf("%s (%s)", r.timetable.Label(r.timetable.Logical(instant)),
			humanize.RelTime(instant, now, "ago", "from now"))
	}

	switch p := r.Publication; {
	case !r.IsOK:
		line("Status", "needs attention")
	case p != nil && len(p.Warnings) > 0:
		line("Status", "ok, with warnings")
	default:
		line("Status", "ok")
	}
	for _, problem := range r.Problems {
		line("Problem", "%s", problem)
	}
	if run := r.Last; run != nil && run.Only != "" {
		line("Last run", "%s (only %s), started %s", run.Status, run.Only, when(run.StartedAt))
	} else if run != nil {
		line("Last run", "%s, started %s", run.Status, when(run.StartedAt))
	}
	if r.NextDue != "" {
		line("Next due", "%s", r.NextDue)
	}
	if r.Publication == nil {
		return text.String()
	}
	line("Published", "run %d, %s", r.Publication.RunID, when(r.Publication.PublishedAt))
	for _, model := range r.Publication.Models {
		line("Model", "%d, %s for %s, trained %s", model.ID, model.Name, model.Task, when(model.TrainedAt))
	}
	for _, warning := range r.Publication.Warnings {
		line("Warning", "%s", warning)
	}
	files := r.Publication.SetAside
	for _, file := range files[:min(len(files), shownFiles)] {
		if file.Problem != "" {
			line("Set aside", "all of %s: %s", file.Path, file.Problem)
		} else {
			line("Set aside", "%d row(s) of %s; the table rejected_rows says why", file.RowsRejected, file.Path)
		}
	}
	if len(files) > shownFiles {
		line("Set aside", "all or part of %d more file(s); the table source_files lists them", len(files)-shownFiles)
	}
	return text.String()
}
