package schedule

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"tracebook/internal/timetable"
)

const (
	keptNights = 400
	// maxStarts ends a loop in which a night brings the machine down and a restart repeats it.
	maxStarts = 2
	// maxLead is more than a change of zone can put the ledger ahead of the wall clock.
	maxLead = 48 * time.Hour
)

// The outcomes of a night.
const (
	unfinished = "unfinished"
	published  = "published"
	failed     = "failed"
)

// logicalTime is written without a zone, since it has none.
type logicalTime time.Time

func (t logicalTime) MarshalText() ([]byte, error) {
	return time.Time(t).AppendFormat(nil, timetable.Layout), nil
}

func (t *logicalTime) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(timetable.Layout, string(text))
	*t = logicalTime(parsed)
	return err
}

type night struct {
	LogicalTime logicalTime `json:"logical_time"`
	Retrains    bool        `json:"retrains"`
	Starts      int         `json:"starts"`
	Outcome     string      `json:"outcome"`
}

// ledger is a file of its own, because the working database is locked during a run.
type ledger struct {
	RetrainedFor logicalTime `json:"retrained_for"`
	Nights       []night     `json:"nights"`
}

func readLedger(path string) (l ledger, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return l, err
	}
	if err := json.Unmarshal(content, &l); err != nil {
		return l, fmt.Errorf("%s is damaged; remove it to start a new ledger: %w", path, err)
	}
	return l, nil
}

// due returns the entry of the night to run now, or nil. Only the latest time can be due, so any
// downtime costs one run.
func (l *ledger) due(times timetable.Timetable, now time.Time) *night {
	// A clock that was once far ahead must not stop the nights until then.
	isAhead := func(t logicalTime) bool { return time.Time(t).Sub(now) > maxLead }
	l.Nights = slices.DeleteFunc(l.Nights, func(n night) bool { return isAhead(n.LogicalTime) })

	at, retrainAt := times.Latest(now)
	if len(l.Nights) > 0 {
		if last := &l.Nights[len(l.Nights)-1]; !at.After(time.Time(last.LogicalTime)) {
			if last.Outcome == unfinished && last.Starts < maxStarts {
				return last
			}
			return nil
		}
	}
	retrains := isAhead(l.RetrainedFor) || retrainAt.After(time.Time(l.RetrainedFor))
	l.Nights = append(l.Nights[max(0, len(l.Nights)+1-keptNights):], night{
		LogicalTime: logicalTime(at), Retrains: retrains, Outcome: unfinished,
	})
	return &l.Nights[len(l.Nights)-1]
}
