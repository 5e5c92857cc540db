// Package status tells whether the last run was good.
//
// It never opens the working database or the project's lock, either of which could make a run
// fail. Runs leave it a small record, and the rest comes from the publication.
package status

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// The states of a run.
const (
	Running   = "running"
	Published = "published"
	Done      = "done" // a single stage, which published nothing
	Failed    = "failed"
	Killed    = "killed"
)

// Run is what a run says of itself.
type Run struct {
	ID         int       `json:"run_id,omitzero"`
	Status     string    `json:"status"`
	Only       string    `json:"only,omitzero"` // the stage, if it ran alone
	StartedAt  time.Time `json:"started_at"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	Error      string    `json:"error,omitzero"`
}

// Record is the content of the status file.
type Record struct {
	Last *Run `json:"last_run"`
	// Earlier is the newest whole run before Last, kept while Last is open or a single stage:
	// neither makes up for a failed night.
	Earlier *Run `json:"earlier_run,omitzero"`
}

// Entry is a run's open place in the record.
type Entry struct {
	path             string
	previous, record Record
	file             *os.File
}

// Begin records that a run is under way. The caller holds the project's lock.
func Begin(path, only string) (*Entry, error) {
	previous, _ := Read(path) // a damaged record is no reason to lose a night
	e := &Entry{path: path, previous: previous}
	e.record = Record{Last: &Run{Status: Running, Only: only, StartedAt: time.Now().UTC()}, Earlier: previous.lastWhole()}
	if earlier := e.record.Earlier; earlier != nil {
		// An error can name a student, and this run may be the one that forgets them.
		e.record.Earlier = new(*earlier)
		e.record.Earlier.Error = ""
	}
	return e, e.write(e.record)
}

// End records how the run ended.
func (e *Entry) End(runID int, isPublished bool, failure error) error {
	run := e.record.Last
	run.ID, run.Status, run.FinishedAt = runID, Done, time.Now().UTC()
	if failure != nil {
		run.Status, run.Error = Failed, failure.Error()
	} else if isPublished {
		run.Status = Published
	}
	if run.Only == "" {
		e.record.Earlier = nil
	}
	return e.close(e.record)
}

// Withdraw puts the record back, for a run that was refused.
func (e *Entry) Withdraw() error {
	return e.close(e.previous)
}

func (e *Entry) close(record Record) error {
	err := e.write(record)
	return errors.Join(err, e.file.Close())
}

// write replaces the file, and keeps it locked as a sign of life. It locks the file before any
// reader can find it, so no reader can be in its way.
func (e *Entry) write(record Record) error {
	file, err := os.OpenFile(e.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		err = errors.Join(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB),
			json.NewEncoder(file).Encode(record), file.Sync())
	}
	if err == nil {
		err = os.Rename(file.Name(), e.path)
	}
	if err != nil {
		file.Close()
		return fmt.Errorf("recording the run's status: %w", err)
	}
	e.file.Close()
	e.file = file
	return nil
}

// Read returns the record, in which a run whose process is gone is Killed.
func Read(path string) (Record, error) {
	first, err := read(path)
	if err != nil || first.Last == nil || first.Last.Status != Killed {
		return first, err
	}
	return read(path) // the run may have ended, and replaced the file, between the open and the lock
}

func read(path string) (record Record, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return record, nil
	} else if err != nil {
		return record, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err == nil {
		err = json.Unmarshal(content, &record)
	}
	if err != nil {
		return Record{}, fmt.Errorf("reading %s: %w", path, err)
	}
	if record.Last != nil && record.Last.Status == Running &&
		syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == nil {
		record.Last.Status = Killed
	}
	return record, nil
}

// lastWhole is the newest run of more than one stage, or nil.
func (r Record) lastWhole() *Run {
	if r.Last != nil && r.Last.Only == "" {
		return r.Last
	}
	return r.Earlier
}
