package status

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	_ "time/tzdata"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/timetable"
)

func problems(t *testing.T, record Record, now time.Time) string {
	timetable, err := timetable.New("0 2 * * *", "", "America/Chicago")
	jobtest.Must(t, err)
	report := Judge(record, nil, nil, timetable, now)
	if report.IsOK != (len(report.Problems) == 0) {
		t.Errorf("%+v", report)
	}
	return strings.Join(report.Problems, "; ")
}

func TestOnlyAWholeRunMakesUpForABadNight(t *testing.T) {
	path := filepath.Join(t.TempDir(), "status.json")
	begin := func(only string) *Entry {
		entry, err := Begin(path, only)
		jobtest.Must(t, err)
		return entry
	}
	expect := func(want string) {
		t.Helper()
		record, err := Read(path)
		if got := problems(t, record, time.Now()); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	expect("no whole run is on record")
	entry := begin("")
	expect("")
	entry.file.Close() // as the system does for a killed process
	expect("the last run was killed, or crashed, before it ended")
	jobtest.Must(t, begin("score").Withdraw())
	expect("the last run was killed, or crashed, before it ended")
	entry = begin("")
	expect("the whole run before was killed, or crashed, before it ended")
	jobtest.Must(t, entry.End(2, false, errors.New("disk full")))
	expect("the last run failed: disk full")
	jobtest.Must(t, begin("reports").End(3, true, nil))
	expect("the whole run before failed")
	jobtest.Must(t, begin("").End(4, true, nil))
	expect("")
}

func TestNeitherAStalledReaderNorADamagedRecordStopsARun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "status.json")
	jobtest.Must(t, os.WriteFile(path, []byte("{"), 0o600))
	reader, err := os.Open(path)
	jobtest.Must(t, err)
	defer reader.Close()
	jobtest.Must(t, syscall.Flock(int(reader.Fd()), syscall.LOCK_SH))
	entry, err := Begin(path, "")
	jobtest.Must(t, err)
	jobtest.Must(t, entry.End(1, true, nil))
}

func TestOverdueByTheSchedule(t *testing.T) {
	at := func(text string) time.Time {
		instant, err := time.Parse("2006-01-02 15:04 -07", text)
		jobtest.Must(t, err)
		return instant
	}
	for _, c := range []struct {
		status, started, now string
		isOverdue            bool
	}{
		{Published, "2026-05-01 02:00 -05", "2026-05-02 03:59 -05", false},
		{Published, "2026-05-01 02:00 -05", "2026-05-02 04:01 -05", true},
		{Published, "2026-05-01 23:00 -05", "2026-05-02 04:01 -05", true},
		{Published, "2026-03-07 02:00 -06", "2026-03-08 03:01 -05", false},
		{Running, "2026-05-01 02:00 -05", "2026-05-01 12:00 -05", false},
		{Running, "2026-05-01 02:00 -05", "2026-05-02 12:00 -05", true},
	} {
		got := problems(t, Record{Last: &Run{Status: c.status, StartedAt: at(c.started)}}, at(c.now))
		if strings.HasPrefix(got, "overdue") != c.isOverdue {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}
