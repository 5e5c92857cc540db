package status

import (
	"strings"
	"time"

	"tracebook/internal/timetable"
	"tracebook/reports/publish"
)

// grace is how late a run may start. It covers the hour that the spring clock change skips.
const grace = 2 * time.Hour

// Report is the answer to "was last night good?".
type Report struct {
	IsOK bool `json:"is_ok"`
	// Problems make IsOK false. Warnings do not.
	Problems []string `json:"problems"`
	Record
	AgeSeconds  *int             `json:"age_seconds"` // since the last run began
	NextDue     string           `json:"next_due,omitzero"`
	IsOverdue   bool             `json:"is_overdue"`
	Publication *publish.Summary `json:"publication"`

	timetable timetable.Timetable
}

// Judge makes the report. The publication is nil if there is none, and unreadable says why.
func Judge(record Record, publication *publish.Summary, unreadable error, timetable timetable.Timetable, now time.Time,
) Report {
	r := Report{Problems: []string{}, Record: record, Publication: publication, timetable: timetable}
	if record.Last != nil {
		r.AgeSeconds = new(int(now.Sub(record.Last.StartedAt).Seconds()))
	}
	r.noteFailure("the last run", record.Last)
	if record.Last != nil && (record.Last.Status == Running || record.Last.Only != "") {
		r.noteFailure("the whole run before", record.Earlier)
	}
	if whole := record.lastWhole(); whole == nil {
		r.Problems = append(r.Problems, "no whole run is on record")
	} else {
		due := timetable.Next(timetable.Logical(whole.StartedAt))
		r.NextDue, r.IsOverdue = timetable.Label(due), timetable.Logical(now).Sub(due) > grace
	}
	if r.IsOverdue {
		r.Problems = append(r.Problems, "overdue: the run due at "+r.NextDue+" has not started")
	}
	if publication != nil {
		r.Problems = append(r.Problems, publication.Problems...)
	}
	if unreadable != nil {
		r.Problems = append(r.Problems, unreadable.Error())
	}
	r.IsOK = len(r.Problems) == 0
	return r
}

func (r *Report) noteFailure(name string, run *Run) {
	switch {
	case run == nil:
	case run.Status == Failed:
		r.Problems = append(r.Problems, strings.TrimSuffix(name+" failed: "+run.Error, ": "))
	case run.Status == Killed:
		r.Problems = append(r.Problems, name+" was killed, or crashed, before it ended")
	}
}
