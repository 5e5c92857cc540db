// Package timetable says when the nightly job is due.
//
// It works in logical time: what the clock on the wall shows, held in a time.Time as if it were
// UTC. Cron in a real zone skips a time in spring and repeats one in autumn. In logical time each
// comes once, and is due as soon as the wall clock has reached or passed it.
package timetable

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Timetable says when to run and when to retrain.
type Timetable struct {
	run, retrain cron.Schedule
	zone         *time.Location
}

// New reads two cron expressions and an IANA zone. With no retrain, every run trains.
func New(run, retrain, zone string) (Timetable, error) {
	var t Timetable
	var errs [3]error
	t.run, errs[0] = parse(run)
	t.retrain, errs[1] = parse(cmp.Or(retrain, run))
	t.zone, errs[2] = time.LoadLocation(zone)
	return t, errors.Join(errs[:]...)
}

// Check says why text is no schedule, or returns nil.
func Check(text string) error {
	_, err := parse(text)
	return err
}

func parse(text string) (cron.Schedule, error) {
	text = strings.TrimSpace(text)
	switch {
	case strings.Contains(text, "TZ="): // the parser panics if nothing follows the zone
		return nil, errors.New("the zone belongs in the timezone setting")
	case strings.HasPrefix(text, "@every"):
		return nil, errors.New("an interval names no time of day")
	}
	times, err := cron.ParseStandard(text)
	if err != nil {
		return nil, err
	}
	if times.Next(time.Unix(0, 0).UTC()).IsZero() {
		return nil, errors.New("that day never comes")
	}
	return times, nil
}

// Logical is what the wall clock shows at an instant.
func (t Timetable) Logical(instant time.Time) time.Time {
	_, offset := instant.In(t.zone).Zone()
	return instant.UTC().Add(time.Duration(offset) * time.Second)
}

// Label writes a logical time for people.
func (t Timetable) Label(logical time.Time) string {
	return logical.Format(Layout) + " " + t.zone.String()
}

// Layout spells a logical time.
const Layout = "2006-01-02 15:04"

// Next is the first logical time of a run after the given one.
func (t Timetable) Next(logical time.Time) time.Time {
	return slices.MinFunc([]time.Time{t.run.Next(logical), t.retrain.Next(logical)}, time.Time.Compare)
}

// Latest is the last logical time of a run at or before the given one, and of a run that retrains.
func (t Timetable) Latest(logical time.Time) (run, retrain time.Time) {
	return latest(t.Next, logical), latest(t.retrain.Next, logical)
}

// longestGap is more than the time from one 29 February to the next.
const longestGap = 20 * 365 * 24 * time.Hour

// latest is the last time that next gives at or before logical. Cron can only look forwards.
func latest(next func(time.Time) time.Time, logical time.Time) (last time.Time) {
	for back := time.Minute; last.IsZero() && back < longestGap; back *= 2 {
		for at := next(logical.Add(-back)); !at.IsZero() && !at.After(logical); at = next(at) {
			last = at
		}
	}
	return last
}
