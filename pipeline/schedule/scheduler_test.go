package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"tracebook/internal/timetable"
)

// machine is a scheduler's surroundings: a clock that jumps over every sleep, and a job that notes its calls.
type machine struct {
	*testing.T
	timetable timetable.Timetable
	zone      *time.Location
	ledger    string
	now       time.Time
	calls     []string
	job       func(stop func()) error
}

func newMachine(t *testing.T, run, retrain, zone string) *machine {
	timetable, err := timetable.New(run, retrain, zone)
	location, unknown := time.LoadLocation(zone)
	if err := errors.Join(err, unknown); err != nil {
		t.Fatal(err)
	}
	return &machine{
		T: t, timetable: timetable, zone: location, ledger: filepath.Join(t.TempDir(), "schedule.json"),
		job: func(func()) error { return nil },
	}
}

func (m *machine) at(text string) time.Time {
	instant, err := time.ParseInLocation(timetable.Layout, text, m.zone)
	if err != nil {
		m.Fatal(err)
	}
	return instant
}

// up keeps a new scheduler running between two local times, and requires these calls of the job.
func (m *machine) up(from, until string, want ...string) {
	m.Helper()
	ctx, stop := context.WithCancel(m.Context())
	defer stop()
	m.now, m.calls = m.at(from), nil
	end := m.at(until)
	scheduler := Scheduler{
		Timetable: m.timetable, LedgerPath: m.ledger, Note: m.Logf,
		Now: func() time.Time { return m.now },
		After: func(sleep time.Duration) <-chan time.Time {
			if m.now = m.now.Add(sleep); m.now.After(end) {
				stop()
			}
			woken := make(chan time.Time)
			close(woken)
			return woken
		},
		Job: func(_ context.Context, retrains bool) error {
			call := m.now.Format("01-02 15:04 MST")
			if !retrains {
				call += " score"
			}
			m.calls = append(m.calls, call)
			return m.job(stop)
		},
	}
	if err := scheduler.Run(ctx); err != nil || fmt.Sprint(m.calls) != fmt.Sprint(want) {
		m.Errorf("from %s:\n got %q, %v\nwant %q", from, m.calls, err, want)
	}
}

func TestOneRunANightThroughClockChanges(t *testing.T) {
	newMachine(t, "30 2 * * *", "", "America/Chicago").up("2026-03-07 02:30", "2026-03-09 12:00",
		"03-07 02:30 CST", "03-08 03:00 CDT", "03-09 02:30 CDT")
	newMachine(t, "30 1 * * *", "", "America/Chicago").up("2026-10-31 01:30", "2026-11-02 12:00",
		"10-31 01:30 CDT", "11-01 01:30 CDT", "11-02 01:30 CST")
	newMachine(t, "0 2 * * *", "", "Europe/Berlin").up("2026-10-24 02:00", "2026-10-26 12:00",
		"10-24 02:00 CEST", "10-25 02:00 CEST", "10-26 02:00 CET")
	newMachine(t, "@daily", "", "America/Santiago").up("2026-09-05 00:00", "2026-09-07 12:00",
		"09-05 00:00 -04", "09-06 01:00 -03", "09-07 00:00 -03")
}

func TestDowntimeCostsOneRunAndARestartNone(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	m.up("2026-05-01 09:00", "2026-05-01 09:05", "05-01 09:00 UTC")
	m.up("2026-05-01 10:00", "2026-05-01 10:05")
	m.up("2026-05-20 23:00", "2026-05-21 03:00", "05-20 23:00 UTC", "05-21 02:00 UTC")
}

func TestClockSetBack(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	m.up("2036-05-02 02:00", "2036-05-02 02:05", "05-02 02:00 UTC")
	m.up("2036-05-02 01:55", "2036-05-02 02:05")
	m.up("2026-05-02 09:00", "2026-05-02 09:05", "05-02 09:00 UTC")
}

func TestRetrainingKeepsItsOwnScheduleAndStaysOwed(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "0 2 * * sun", "UTC")
	m.up("2026-05-01 02:00", "2026-05-04 03:00", "05-01 02:00 UTC", "05-02 02:00 UTC score", "05-03 02:00 UTC",
		"05-04 02:00 UTC score")
	m.job = func(func()) error {
		if len(m.calls) == 1 {
			return errors.New("disk full")
		}
		return nil
	}
	m.up("2026-05-12 02:00", "2026-05-14 03:00", "05-12 02:00 UTC", "05-13 02:00 UTC", "05-14 02:00 UTC score")
}

func TestFailedOrPanickingNightIsNotRepeated(t *testing.T) {
	for _, job := range []func(func()) error{
		func(func()) error { return errors.New("disk full") },
		func(func()) error { panic("a bug") },
	} {
		m := newMachine(t, "0 2 * * *", "", "UTC")
		m.job = job
		m.up("2026-05-01 02:00", "2026-05-02 03:00", "05-01 02:00 UTC", "05-02 02:00 UTC")
		m.up("2026-05-02 04:00", "2026-05-02 04:05")
	}
}

func TestLongRunIsFollowedByOneRun(t *testing.T) {
	m := newMachine(t, "0 * * * *", "", "UTC")
	m.job = func(func()) error {
		if len(m.calls) == 1 {
			m.now = m.now.Add(200 * time.Minute)
		}
		return nil
	}
	m.up("2026-05-01 02:00", "2026-05-01 06:30", "05-01 02:00 UTC", "05-01 05:21 UTC", "05-01 06:00 UTC")
}

func TestNightWaitsForAManualRun(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	m.job = func(func()) error {
		if len(m.calls) <= 3 {
			return ErrBusy
		}
		return nil
	}
	m.up("2026-05-01 02:00", "2026-05-01 03:00", "05-01 02:00 UTC", "05-01 02:01 UTC", "05-01 02:02 UTC", "05-01 02:03 UTC")
}

func TestStoppedNightIsStillDue(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	m.job = func(stop func()) error { stop(); return context.Canceled }
	for range maxStarts + 1 {
		m.up("2026-05-01 02:00", "2026-05-03 00:00", "05-01 02:00 UTC")
	}
}

func TestNightThatBringsTheMachineDownIsTriedOnceMore(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	var atCrash []byte
	m.job = func(func()) (err error) { atCrash, err = os.ReadFile(m.ledger); return err }
	for range 2 {
		m.up("2026-05-01 02:00", "2026-05-01 02:05", "05-01 02:00 UTC")
		if err := os.WriteFile(m.ledger, atCrash, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m.up("2026-05-01 02:10", "2026-05-02 03:00", "05-02 02:00 UTC")
}

func TestSecondSchedulerIsRefused(t *testing.T) {
	m := newMachine(t, "0 2 * * *", "", "UTC")
	m.job = func(func()) error {
		if err := (&Scheduler{LedgerPath: m.ledger}).Run(t.Context()); !errors.Is(err, ErrTaken) {
			t.Errorf("got %v", err)
		}
		return nil
	}
	m.up("2026-05-01 02:00", "2026-05-01 02:05", "05-01 02:00 UTC")
}

func TestTextThatIsNoSchedule(t *testing.T) {
	for text, want := range map[string]string{
		"CRON_TZ=UTC": "timezone setting", "TZ=UTC 0 2 * * *": "timezone setting", "0 0 30 2 *": "never comes",
		"@every 24h": "no time of day", "0 0 2 * * *": "5 fields", "0 24 * * *": "above maximum", " ": "empty",
	} {
		if err := timetable.Check(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
	newMachine(t, "0 0 29 2 *", "", "UTC").up("2028-02-28 23:00", "2028-02-29 01:00", "02-28 23:00 UTC", "02-29 00:00 UTC")
}
