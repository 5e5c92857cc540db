package cell

import (
	"errors"
	"flag"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tracebook/internal/job/jobtest"
)

func TestSpellingsOfATime(t *testing.T) {
	want := time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC).UnixMicro()
	for _, text := range []string{
		"2026-03-04 10:00:00", "2026-03-04T09:00:00.000Z", "2026-03-04 09:00:00 UTC", "2026-03-04 04:00:00-05",
		"2026/3/4 10:00", "4.3.2026, 10:00",
		"March 4, 2026 at 10:00\u202fAM", "04-Mar-26 10:00", "Wed, 04 Mar 2026 14:30:00 +0530",
		"Wednesday, 4th March 2026, 10:00 am",
		"1772614800", "1772614800000", "1772614800.0", "46085.41666667", "20260304100000", "202603041000",
		"20260304T090000Z", "20260304 10:00",
	} {
		c := NewCalendar(time.FixedZone("", 3600), "", func(test func(string) bool) bool { return test(text) })
		if got, err := c.Parse(text); err != nil || got.Micros != want {
			t.Errorf("%q: %v, %v", text, time.UnixMicro(got.Micros).UTC(), err)
		}
	}
	for _, text := range []string{"2026-02-30", "2026-03-04 25:00", "10:00", "17", "yesterday", "2026-03-04 10:00 EST"} {
		if _, err := NewCalendar(time.UTC, "", nil).Parse(text); !errors.Is(err, ErrNoTime) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestShortCutsReadTimesAsThePatternsDo(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "2000"))
	zone, err := time.LoadLocation("Europe/Paris")
	jobtest.Must(t, err)
	rapid.Check(t, func(r *rapid.T) {
		date := rapid.StringMatching(`202[34]-[01][0-3]-[0-3][019]|[01]?[0-3]/[0-3][019]/2024|20240229|3 Mar 2024,?`).
			Draw(r, "date")
		text := date + " " + rapid.StringMatching(`[0-2]?[0-4]:[056][09](:[056][09])?( [AP]M)?`).Draw(r, "clock")
		hasClocks := func(func(string) bool) bool { return true }
		slow, fast := NewCalendar(zone, MonthFirst, hasClocks), NewCalendar(zone, MonthFirst, hasClocks)
		want, wantErr := slow.Parse(strings.Replace(text, " ", "\u00a0", 1))
		for range 2 { // the second time, the date is known
			if got, err := fast.Parse(text); (err == nil) != (wantErr == nil) || err == nil && got != want {
				r.Fatalf("%q is %v (%v), want %v (%v)", text, got, err, want, wantErr)
			}
		}
	})
}
