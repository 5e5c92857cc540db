package features

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/kt"
	"tracebook/internal/kt/kttest"
	"tracebook/internal/kt/models"
)

func TestStudentScoredInWindowsGetsTheSameNumbersAsWhole(t *testing.T) {
	j := jobtest.New(t)
	// Histories end on each side of a cut; a third of the attempts have two concepts, and concept 0 comes only early and late.
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, concept_id, is_correct, position)
		select length * 10000 + n, length::text, hash(n) % 20,
			unnest([if(n < 9 or n > 800, 0, 1 + hash(n, length) % 5), 6][1:if(n % 3 = 0, 2, 1)]), hash(n, length, 1) % 3 > 0, n
		from unnest([1, 241, 256, 257, 512, 900]) as lengths(length), range(1, length + 1) as numbers(n)`))
	jobtest.Must(t, Run(t.Context(), j))
	if first := jobtest.Select[int](t, j, `
		select distinct prior_attempts + prior_correct from attempt_concepts
		qualify attempt_number = min(attempt_number) over (partition by student_key, concept_key)`); !slices.Equal(first, []int{0}) {
		t.Errorf("first attempts on a concept have prior counts %v", first)
	}

	sequences, err := OpenSequences(t.Context(), j.DB)
	jobtest.Must(t, err)
	students := make([][]*kt.Window, 6)
	jobtest.Must(t, sequences.Windows(t.Context(), j.DB, func(w *kt.Window) error {
		students[w.Student] = append(students[w.Student], w)
		return nil
	}))

	model, err := models.New("ckt", &sequences.Catalog, 1)
	jobtest.Must(t, err)
	kttest.Perturb(rand.New(rand.NewPCG(1, 1)), model, 0.03)
	var lengths []int
	for _, windows := range students {
		var history []kt.Step
		var got []float32
		logits := model.NewPass(0).Forward(windows, 0)
		kt.EachScored(windows, func(row int, _ *kt.Window, _ int32, step kt.Step) {
			history, got = append(history, step), append(got, logits[row])
		})
		lengths = append(lengths, len(history))
		whole := kttest.Window(&sequences.Catalog, history, 0, len(history))
		for i, want := range model.NewPass(0).Forward([]*kt.Window{whole}, 0) {
			if !(math.Abs(float64(got[i]-want)) < 5e-5) {
				t.Fatalf("attempt %d of %d has logit %g in windows and %g whole", i+1, len(history), got[i], want)
			}
		}
	}
	if !slices.Equal(lengths, []int{1, 241, 256, 257, 512, 900}) {
		t.Errorf("the histories have lengths %v", lengths)
	}
}
