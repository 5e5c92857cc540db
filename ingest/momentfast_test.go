package ingest

import (
	"flag"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tracebook/internal/job/jobtest"
)

func TestShortCutsReadTimesAsThePatternsDo(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "2000"))
	zone, err := time.LoadLocation("Europe/Paris")
	jobtest.Must(t, err)
	rapid.Check(t, func(r *rapid.T) {
		date := rapid.StringMatching(`202[34]-[01][0-3]-[0-3][019]|[01]?[0-3]/[0-3][019]/2024|20240229|3 Mar 2024,?`).Draw(r, "date")
		text := date + " " + rapid.StringMatching(`[0-2]?[0-4]:[056][09](:[056][09])?( [AP]M)?`).Draw(r, "clock")
		slow := calendar{zone: zone, order: monthFirst, hasClocks: func() bool { return true }}
		fast := slow
		want, wantErr := slow.parse(strings.Replace(text, " ", "\u00a0", 1))
		for range 2 { // the second time, the date is known
			if got, err := fast.parse(text); (err == nil) != (wantErr == nil) || err == nil && got != want {
				r.Fatalf("%q is %v (%v), want %v (%v)", text, got, err, want, wantErr)
			}
		}
	})
}
