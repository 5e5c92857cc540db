package ingest_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/ingest/merge"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/slicer"
)

// outcome is all that ingest has made of the logs.
func outcome(t *testing.T, p *ingesttest.Project, size slicer.Size, mergesEveryone bool) []string {
	ledger, err := merge.Open(t.Context(), p.Job)
	jobtest.Must(t, err)
	ledger.SliceSize, ledger.MergesEveryone = size, mergesEveryone
	_, err = ingest.RunOn(t.Context(), ledger, false)
	jobtest.Must(t, err)
	return slices.Concat(p.Rows("from logged_attempts order by all"), p.Rows("from attempt_rows order by all"),
		p.Rows("select path, problem, problem_line, rows_duplicate from deliveries order by delivery_id"))
}

func TestTheOutcomeIsTheSameHoweverStudentsAreSliced(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "15"))
	whole, divided := ingesttest.New(t), ingesttest.New(t)
	keys := [][2]string{
		{"answered_at", "2026-03-01 10:%02d:30"},
		{"answered_at,event_id", "2026-03-01 10:%02d:30,e%[2]d"},
		{"answered_at", "2026-03-01 10:%02d"},
		{"answered_at,position", "2026-03-01 10:%02d:30,%[2]d"},
		{"position", "%d"},
		{"event_id", "e%[2]d"},
	}
	rapid.Check(t, func(r *rapid.T) {
		for _, p := range []*ingesttest.Project{whole, divided} {
			jobtest.Must(t, p.DB.Exec(t.Context(),
				"truncate logged_attempts; truncate attempt_rows; truncate deliveries; truncate withdrawn_attempts"))
		}
		usual := rapid.SampledFrom(keys).Draw(r, "usual key")
		for range 2 {
			key := rapid.SampledFrom(append(keys, usual, usual, usual, keys[0], keys[1])).Draw(r, "key")
			log := "student_id,item_id,concept_id,correct," + key[0] + "\n"
			for _, n := range rapid.SliceOfN(rapid.Uint64(), 1, 7).Draw(r, "rows") {
				pick := func(choices uint64) uint64 { n = n*6364136223846793005 + 1; return n >> 33 % choices }
				written, _, _ := strings.Cut(fmt.Sprintf(key[1], 5*pick(3), pick(3)), "%!") // not every key takes both
				log += fmt.Sprintf("s%d,i%d,%s,%d,%s\n", pick(3), pick(2), []string{"", "x", "y"}[pick(3)], pick(2), written)
			}
			want := outcome(t, whole.Write("logs/a.csv", log), 1000, true)
			if got := outcome(t, divided.Write("logs/a.csv", log), 5, false); !slices.Equal(got, want) {
				r.Fatalf("after\n%s got %q\nwant %q", log, got, want)
			}
		}
	})
}

func TestAClashInOneOfManySlicesSetsTheWholeFileAside(t *testing.T) {
	log := func(position int, last string) string {
		rows := "student_id,item_id,correct,position\n"
		for student := range 26 { // enough for the slices to be sorted
			rows += fmt.Sprintf("s%d,a,1,%d\n", student, position)
		}
		return rows + last
	}
	p := ingesttest.New(t).Write("logs/1.csv", log(1, ""))
	outcome(t, p, 2, false)
	outcome(t, p.Write("logs/2.csv", log(2, "s7,b,1,1\n")), 2, false)
	p.ExpectNote("2.csv, line 28").ExpectNote("compare data/logs/1.csv, line 9").
		Expect("select count(*), max(position) from logged_attempts", "26 1.0")
}
