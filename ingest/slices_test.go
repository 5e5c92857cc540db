package ingest

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/internal/job/jobtest"
)

// outcome is all that ingest has made of the logs.
func (p *project) outcome(s sizing) []string {
	_, err := s.run(p.t.Context(), p.Job)
	jobtest.Must(p.t, err)
	return slices.Concat(p.rows("from logged_attempts order by all"), p.rows("from corrected_attempts order by all"),
		p.rows("select path, problem, problem_line, rows_duplicate from deliveries order by delivery_id"))
}

func TestNeitherSlicesNorTheShortCutChangeTheOutcome(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "15"))
	whole, divided := newProject(t), newProject(t)
	keys := [][2]string{
		{"answered_at", "2026-03-01 10:%02d:30"},
		{"answered_at,event_id", "2026-03-01 10:%02d:30,e%[2]d"},
		{"answered_at", "2026-03-01 10:%02d"},
		{"answered_at,position", "2026-03-01 10:%02d:30,%[2]d"},
		{"position", "%d"},
		{"event_id", "e%[2]d"},
	}
	rapid.Check(t, func(r *rapid.T) {
		for _, p := range []*project{whole, divided} {
			jobtest.Must(t, p.DB.Exec(t.Context(), "truncate logged_attempts; truncate corrected_attempts; truncate deliveries"))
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
			want := whole.write("logs/a.csv", log).outcome(sizing{sliceRows: maxSliceRows, alwaysMerges: true})
			if got := divided.write("logs/a.csv", log).outcome(sizing{sliceRows: 5}); !slices.Equal(got, want) {
				r.Fatalf("after\n%s got %q\nwant %q", log, got, want)
			}
		}
	})
}

func TestAClashInOneOfManySlicesSetsTheWholeFileAside(t *testing.T) {
	log := func(position int, last string) string {
		rows := "student_id,item_id,correct,position\n"
		for student := range 2 * (maxUnsortedSlices + 1) {
			rows += fmt.Sprintf("s%d,a,1,%d\n", student, position)
		}
		return rows + last
	}
	p := newProject(t).write("logs/1.csv", log(1, ""))
	p.outcome(sizing{sliceRows: 2})
	p.write("logs/2.csv", log(2, "s7,b,1,1\n")).outcome(sizing{sliceRows: 2})
	p.expectNote("2.csv, line 28").expectNote("compare data/logs/1.csv, line 9").expect("select count(*), max(position) from logged_attempts", "26 1.0")
}
