// Package schedule runs the nightly job once for each time that it is due.
package schedule

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"tracebook/internal/timetable"
)

var (
	// ErrBusy is a job's answer when another run is at work. The night stays due.
	ErrBusy = errors.New("another run is at work")
	// ErrTaken means that the project already has a scheduler.
	ErrTaken = errors.New("another scheduler is running on this project")
)

// Scheduler runs a job once for each logical time of a timetable.
type Scheduler struct {
	Timetable  timetable.Timetable
	LedgerPath string
	Job        func(ctx context.Context, retrains bool) error
	Note       func(format string, args ...any)
	Now        func() time.Time
	After      func(time.Duration) <-chan time.Time

	ledger    ledger
	isWaiting bool
}

// Run returns nil once ctx has ended and the job has stopped.
func (s *Scheduler) Run(ctx context.Context) (err error) {
	lock := flock.New(s.LedgerPath + ".lock")
	if isOurs, err := lock.TryLock(); err != nil {
		return fmt.Errorf("taking the scheduler's lock: %w", err)
	} else if !isOurs {
		return ErrTaken
	}
	defer lock.Close()
	if s.ledger, err = readLedger(s.LedgerPath); err != nil {
		return err
	}

	for isFirst := true; ; isFirst = false {
		if tonight := s.ledger.due(s.Timetable, s.Timetable.Logical(s.Now())); tonight != nil {
			s.runNight(ctx, tonight)
		} else if isFirst {
			s.noteNext()
		}
		// A long timer would sleep through a suspend or a change to the system's clock.
		now := s.Now()
		select {
		case <-ctx.Done():
		case <-s.After(now.Truncate(time.Minute).Add(time.Minute).Sub(now)):
		}
		if ctx.Err() != nil {
			s.Note("schedule: stopped")
			return nil
		}
	}
}

func (s *Scheduler) runNight(ctx context.Context, tonight *night) {
	label := s.Timetable.Label(time.Time(tonight.LogicalTime))
	if !s.isWaiting {
		s.Note("schedule: starting the run for %s", label)
	}
	tonight.Starts++
	s.save()
	defer s.save()

	err := s.callJob(ctx, tonight.Retrains)
	wasWaiting := s.isWaiting
	s.isWaiting = errors.Is(err, ErrBusy)
	switch {
	case err == nil:
		tonight.Outcome = published
		if tonight.Retrains {
			s.ledger.RetrainedFor = tonight.LogicalTime
		}
		s.Note("schedule: the run for %s published", label)
		s.noteNext()
	case s.isWaiting:
		tonight.Starts--
		if !wasWaiting {
			s.Note("schedule: %v; trying again each minute", err)
		}
	case ctx.Err() != nil:
		tonight.Starts--
		s.Note("schedule: the run for %s was stopped, and is still due", label)
	default:
		tonight.Outcome = failed
		s.Note("schedule: the run for %s failed: %v", label, err)
		s.noteNext()
	}
}

func (s *Scheduler) callJob(ctx context.Context, retrains bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return s.Job(ctx, retrains)
}

// save carries on from memory if it must: a full disk may have been cleared by tomorrow.
func (s *Scheduler) save() {
	content, _ := json.MarshalIndent(s.ledger, "", "  ") // a ledger always encodes
	if err := renameio.WriteFile(s.LedgerPath, content, 0o600); err != nil {
		s.Note("schedule: cannot write the ledger: %v", err)
	}
}

func (s *Scheduler) noteNext() {
	last := s.ledger.Nights[len(s.ledger.Nights)-1]
	s.Note("schedule: the next run is due at %s", s.Timetable.Label(s.Timetable.Next(time.Time(last.LogicalTime))))
}
