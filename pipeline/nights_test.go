package pipeline

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/features"
	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/score"
	"tracebook/sql"
)

// nights is a copy of a trained project, whose store stays open through nights with no training.
type nights struct {
	*project
	jobtest.Silent
	job   *job.Job
	notes []string
}

func (p *project) copyForNights() *nights {
	n := &nights{project: newProject(p.TB)}
	for _, folder := range []string{"data", config.PrivateDir} {
		jobtest.Must(p, os.CopyFS(filepath.Join(n.root, folder), os.DirFS(filepath.Join(p.root, folder))))
	}
	db, err := Open(p.Context(), filepath.Join(n.root, config.StoreFile), n.settings)
	jobtest.Must(p, err)
	p.Cleanup(db.Close)
	n.job = &job.Job{Root: n.root, Settings: n.settings, DB: db, Progress: n}
	return n
}

func (n *nights) Note(format string, args ...any) {
	n.notes = append(n.notes, fmt.Sprintf(format, args...))
}

func (n *nights) exec(statements string) *nights {
	n.Helper()
	jobtest.Must(n, n.job.DB.Exec(n.Context(), statements))
	return n
}

func (n *nights) night() *nights {
	n.Helper()
	n.notes = nil
	summary, err := ingest.Run(n.Context(), n.job)
	if err != nil || summary.FilesSetAside+summary.RowsRejected > 0 {
		n.Fatalf("%+v, %v", summary, err)
	}
	jobtest.Must(n, features.Run(n.Context(), n.job))
	jobtest.Must(n, score.Run(n.Context(), n.job))
	return n
}

// nightFromScratch keeps nothing but the facts and the model.
func (n *nights) nightFromScratch() *nights {
	return n.exec("truncate built_from; truncate scored_students; truncate attempt_scores; truncate mastery_scores").night()
}

type scoreRow struct {
	Facts  string
	Figure float64
}

func (n *nights) scores() (rows []scoreRow) {
	for _, table := range [][2]string{
		{"predictions", "p_correct"}, {"mastery", "mastery"}, {"mastery_history", "mastery"}, {"model_metrics", "value"},
	} {
		found, err := store.Select[scoreRow](n.Context(), n.job.DB, fmt.Sprintf(
			"select concat_ws(' ', *columns(lambda c: c not in ('%[2]s', 'expected_credit'))) as facts, %[2]s as "+
				"figure from (%[1]s)",
			sql.Text("marts/"+table[0]), table[1]),
			store.Params{
				"min_attempts": 3, "stuck_attempts": 10, "widest_interval": 0.5, "struggling_below": 0.5,
				"mastered_from": 0.8,
			},
			store.Params{"slice": nil})
		jobtest.Must(n, err)
		rows = append(rows, found...)
	}
	return rows
}

// expectScores allows for rounding, which depends on whom a student is batched with.
func expectScores(t rapid.TB, got, want []scoreRow) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d rows, not %d", len(got), len(want))
	}
	for i := range want {
		if got[i].Facts != want[i].Facts || !(math.Abs(got[i].Figure-want[i].Figure) < 1e-5) {
			t.Fatalf("got %v, want %v", got[i], want[i])
		}
	}
}

func TestAnySplitIntoNightsGivesTheSameScores(t *testing.T) {
	const header = "student_id,item_id,concept_id,answered_at,correct\n"
	// New students and concepts sort before and between the old ones, so that keys shift.
	students, items := []string{"a", "m1", "m15", "m2", "z"}, []string{"q1,k", "q2,k", "q3,p", "q4,a", "q5,m", "q6,"}
	attempt := func(student, item string, minute int) string {
		return fmt.Sprintf("%s,%s,2026-03-01 %02d:%02d:07,", student, item, minute/60, minute%60)
	}
	first := header
	for i := range 120 {
		first += fmt.Sprintln(attempt(fmt.Sprint("m", i%8), items[i%3], 1+2*i), i%5 > 1)
	}
	trained := newProject(t).write("logs/first.csv", first).run(Options{})

	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "3"))
	rapid.Check(t, func(r *rapid.T) {
		split, whole := trained.copyForNights(), trained.copyForNights()
		sent, outcomes := []string{attempt("m1", items[1], 3)}, map[string]bool{}
		for night := range 3 {
			log := header
			for _, minute := range rapid.SliceOfNDistinct(rapid.IntRange(0, 39), 1, 6, rapid.ID).Draw(r, "minutes") {
				row := attempt(rapid.SampledFrom(students).Draw(r, "student"), rapid.SampledFrom(items).Draw(r, "item"),
					6*minute+2*night)
				sent, outcomes[row] = append(sent, row), rapid.Bool().Draw(r, "correct")
				log += fmt.Sprintln(row, outcomes[row])
			}
			corrected := rapid.SampledFrom(sent[:len(sent)-strings.Count(log, "\n")+1]).Draw(r, "corrected")
			outcomes[corrected] = !outcomes[corrected]
			split.write(fmt.Sprintf("logs/night%d.csv", night), log+fmt.Sprintln(corrected, outcomes[corrected]))
			split.night()
		}
		log := header
		for _, row := range sent {
			if outcome, isSent := outcomes[row]; isSent {
				log += fmt.Sprintln(row, outcome)
			}
		}
		whole.write("logs/all.csv", log)
		expectScores(r, split.scores(), whole.nightFromScratch().scores())
	})
}

func TestANightScoresOnlyTheStudentsWhoChanged(t *testing.T) {
	var common strings.Builder // an item with just enough attempts for an embedding
	for i := range 100 {
		fmt.Fprintf(&common, "s%d,%d,common,c0,%t\n", i%10, 100+i, i%3 > 0)
	}
	n := newProject(t).write("logs/a.csv", logHeader+practice("s", 10, 5, 1)+common.String()+
		"t,1,untagged,,1\n").run(Options{}).copyForNights()
	for _, step := range []struct {
		name         string
		change       func()
		scored, kept int
	}{
		{"nothing new", func() {}, 0, 11},
		{"a new student and concept", func() {
			n.write("logs/b.csv", logHeader+practice("a", 1, 300, 2)+"a0,301,q,b,1\n")
		}, 1, 11},
		{"a late row", func() { n.write("logs/c.csv", logHeader+"s3,50,q,c1,1\n") }, 1, 11},
		{"a correction", func() { n.write("logs/d.csv", logHeader+"s3,50,q,c1,0\n") }, 1, 11},
		{"an item's concept", func() { n.write("items/items.csv", "item_id,concept_id\nuntagged,c2\n") }, 1, 11},
		{"a student gone", func() { n.exec("delete from logged_attempts where student_id = 'a0'") }, 0, 11},
		{"an item no longer common", func() { n.exec("delete from logged_attempts where student_id = 's0'") }, 0, 10},
	} {
		step.change()
		if want := fmt.Sprintf("students scored: %d, with %d kept as they were", step.scored,
			step.kept); !slices.Contains(n.night().notes, want) {
			t.Fatalf("after %s, the notes %q lack %q", step.name, n.notes, want)
		}
		if left := jobtest.Select[int](t, n.job, `
			select count(*) from (select student_code from attempt_scores union select student_code from mastery_scores union select student_code from scored_students)
			anti join students using (student_code)`); left[0] > 0 {
			t.Fatalf("after %s, %d students who have gone have scores", step.name, left[0])
		}
	}
	got := n.scores()
	expectScores(t, got, n.nightFromScratch().scores())
}
