package forget_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/ingest"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/pipeline/forget"
)

var headers = map[string]string{"logs": logHeader, "answers": answerHeader, "ratings": "answer_id,rater_id,score\n"}

// deliver follows steps such as "a:x1 y0", a file whose facts x and y have those values, "-a",
// which removes that file, and "run". It ends with a run.
func deliver(t *testing.T, j *job.Job, folder, steps string) {
	for step := range strings.SplitSeq(steps+",run", ",") {
		name, facts, _ := strings.Cut(step, ":")
		switch {
		case step == "run":
			_, err := ingest.Run(t.Context(), j)
			jobtest.Must(t, err)
		case step[0] == '-':
			jobtest.Must(t, os.Remove(filepath.Join(j.Root, "data", folder, step[1:]+".csv")))
		default:
			content := headers[folder]
			for fact := range strings.FieldsSeq(facts) {
				content += strings.NewReplacer("K", fact[:1], "V", fact[1:]).Replace(
					map[string]string{"logs": "s,K,V,2026-03-01 10:00:00\n", "answers": "K,q,s,V\n",
						"ratings": "a,K,V\n"}[folder])
			}
			write(t, j.Root, folder+"/"+name+".csv", content)
		}
	}
}

func TestTakingBackADelivery(t *testing.T) {
	stored := map[string]string{
		"logs":    "select item_id || credit::integer from logged_attempts order by 1",
		"answers": "select answer_id || text from answers where question_id = 'q' order by 1",
		"ratings": "select rater_id || score::integer from ratings order by 1",
	}
	for _, c := range []struct{ name, before, taken, after, want, unreadable string }{
		{"what it corrected is restored", "a:x1 y1,run,-a,b:x0 z1", "b", "run", "x1 y1", ""},
		{"even if both came in one night and are gone", "a:x1 y1,b:x0 z1,run,-a,-b", "b", "run", "x1 y1", ""},
		{"what a later file repeats stays", "a:x1,run,b:x0 y1 z1,run,c:x0 y1", "b", "run", "x0 y1", ""},
		{"later corrections stay", "a:x1 w1,run,b:x0 y1,run,c:x1 y0,run,-c,-a", "b", "run", "w1 x1 y0", ""},
		{"even if it is gone", "b:x1,run,c:y1 x1,run,-c", "b", "run", "x1 y1", ""},
		{"a renamed file keeps its rows", "b:x1,run,-b,c:x1 y1", "b", "run", "x1 y1", ""},
		{"unless it is gone, and then it is named", "b:x1,run,-b,c:x1 y1,run,-c", "b", "run", "y1", "c"},
		{"a copy keeps the facts", "b:x1,run,c:x1", "b", "run", "x1", ""},
		{"one after another", "a:x1,run,b:x0 y1,run,c:x0 y1 z1", "b c", "run", "x1", ""},
		{"the same bytes stay out", "a:y1,b:x1", "b b", "-b,run,b:x1,c:x1", "y1", ""},
		{"a mended file loads", "b:x1", "b", "b:x0", "x0", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			j := jobtest.New(t)
			write(t, j.Root, "answers/rated.csv", answerHeader+"a,rated,s,So.\n")
			for folder, query := range stored {
				deliver(t, j, folder, c.before)
				for name := range strings.FieldsSeq(c.taken) {
					w, err := forget.File(t.Context(), j, forget.Version{Path: "data/" + folder + "/" + name + ".csv"})
					jobtest.Must(t, err)
					if got := strings.TrimSuffix(strings.TrimPrefix(strings.Join(w.Unreadable, " "), "data/"+folder+"/"),
						".csv"); got != c.unreadable {
						t.Errorf("%s: unreadable: %q", folder, got)
					}
				}
				deliver(t, j, folder, c.after)
				expect(t, j.DB, query, strings.Fields(c.want)...)
			}
		})
	}
}

func TestTriesKnownOnlyByOrderAreCountedOffAnew(t *testing.T) {
	j := jobtest.New(t)
	for _, file := range [][2]string{{"a", "s,x,0,2026-03-01\n"}, {"b", "s,x,0,2026-03-01\ns,x,1,2026-03-01\n"}} {
		write(t, j.Root, "logs/"+file[0]+".csv", logHeader+file[1])
		deliver(t, j, "logs", "run")
	}
	_, err := forget.File(t.Context(), j, forget.Version{Path: "data/logs/a.csv"})
	jobtest.Must(t, err)
	expect(t, j.DB, "select line_of(attempt_id) || ' ' || (credit = 1) from logged_attempts order by attempt_id",
		"2 false", "3 true")
}

func TestOnlyLoadedFactsCanBeTakenBack(t *testing.T) {
	j := jobtest.New(t)
	write(t, j.Root, "students/a.csv", "student_id\ns\n")
	write(t, j.Root, "logs/bad.csv", "no,such\ncolumns,here\n")
	deliver(t, j, "logs", "run")
	for _, path := range []string{"data/students/a.csv", "data/logs/bad.csv", "data/logs/none.csv"} {
		if err := (forget.Version{Path: path}).Check(t.Context(), j.DB); !errors.Is(err, forget.ErrNoDelivery) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestTakingBackAnEssaySparesOthersWithTheSameText(t *testing.T) {
	j := jobtest.New(t)
	write(t, j.Root, "answers/q/ann.txt", "No idea.")
	write(t, j.Root, "answers/q/bob.txt", "No idea.")
	deliver(t, j, "answers", "run")
	w, err := forget.File(t.Context(), j, forget.Version{Path: "data/answers/q/ann.txt"})
	if err != nil || len(w.Copies) > 0 {
		t.Fatal(w, err)
	}
	write(t, j.Root, "answers/q/cy.txt", "No idea.")
	deliver(t, j, "answers", "run")
	expect(t, j.DB, "select student_id from answers order by 1", "bob", "cy")
}

func TestTakingBackALogClearsThePlottedStudent(t *testing.T) {
	j := jobtest.New(t)
	deliver(t, j, "logs", "a:x1")
	jobtest.Must(t, j.DB.Exec(t.Context(), "insert into evaluation_mastery values ('s', 1, 'x', null, true, 0.5, 'bkt')"))
	jobtest.Must(t, j.DB.Exec(t.Context(), "insert into evaluation_predictions values ('bkt', 's', 2, 'x', 1, true, 0)"))
	_, err := forget.File(t.Context(), j, forget.Version{Path: "data/logs/a.csv"})
	jobtest.Must(t, err)
	const shown = "select student_id from evaluation_mastery union all select student_id from evaluation_predictions"
	if left := jobtest.Select[string](t, j, shown); len(left) > 0 {
		t.Errorf("the evaluation still shows %v", left)
	}
}
