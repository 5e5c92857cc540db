package attempts

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/tracingtest"
)

func TestStudentScoredInWindowsGetsTheSameNumbersAsWhole(t *testing.T) {
	j := jobtest.New(t)
	// Histories end on each side of a cut; a third of the attempts have two concepts, and concept 0 comes only early
	// and late.
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, concept_id, credit, position)
		select length * 10000 + n, length::text, hash(n) % 20,
			unnest([if(n < 9 or n > 800, 0, 1 + hash(n, length) % 5), 6][1:if(n % 3 = 0, 2, 1)]),
			hash(n, length, 1) % 3 > 0, n
		from unnest([1, 241, 256, 257, 512, 900]) as lengths(length), range(1, length + 1) as numbers(n)`))
	jobtest.Must(t, Build(t.Context(), j))

	sequences, err := OpenSequences(t.Context(), j.DB)
	jobtest.Must(t, err)
	_, err = sequences.LearnEase(t.Context(), sequences.Everyone(), sequences.Folds(sequences.SplitNow()))
	jobtest.Must(t, err)
	var windows, wholes []*tracing.Window
	var lengths []int
	histories, counts := make([][]tracing.Step, 6), make([][]tracing.Counts, 6)
	jobtest.Must(t, sequences.Windows(t.Context(), sequences.Everyone(), func(w *tracing.Window) error {
		warmUpRows := 0
		for _, step := range w.Steps[:w.WarmUp] {
			warmUpRows += len(sequences.Catalog.Exercises[step.Exercise])
		}
		windows = append(windows, w)
		histories[w.Student], counts[w.Student] = append(histories[w.Student], w.Steps[w.WarmUp:]...),
			append(counts[w.Student], w.Counts[warmUpRows:]...)
		return nil
	}))
	for student, history := range histories {
		if known := counts[student][0].Known; known[slices.Index(tracing.KnownNames[:],
			"concept_right")]+known[slices.Index(tracing.KnownNames[:], "concept_wrong")] != 0 {
			t.Errorf("student %d's first attempt has prior counts", student)
		}
		wholes, lengths = append(wholes, tracingtest.Window(&sequences.Catalog, history, 0, len(history))),
			append(lengths, len(history))
		wholes[student].Student, wholes[student].Counts = int32(student), counts[student]
	}
	if !slices.Equal(lengths, []int{1, 241, 256, 257, 512, 900}) {
		t.Fatalf("the histories have lengths %v", lengths)
	}

	for _, name := range architectures.Names() {
		model, err := architectures.New(name, &sequences.Catalog, 1)
		jobtest.Must(t, err)
		tracingtest.Perturb(rand.New(rand.NewPCG(1, 1)), model, 0.03)
		numbers := func(windows []*tracing.Window) (all []float32) {
			tracer := tracing.Tracer{Catalog: &sequences.Catalog, Pass: model.NewPass(0), ReadsState: true}
			tracer.Trace(windows, func(a *tracing.Traced) {
				all = append(append(all, a.Logit), a.State...)
			})
			return all
		}
		got := numbers(windows)
		for i, want := range numbers(wholes) {
			if !(math.Abs(float64(got[i]-want)) < 5e-5) {
				t.Fatalf("%s: number %d is %g in windows and %g whole", name, i, got[i], want)
			}
		}
	}
}

func TestEaseFollowsTheAnswerBeforeTheLastAndTheStreakOnAnItem(t *testing.T) {
	j := jobtest.New(t)
	// The third answer repeats the first, whatever the second. Item d is then tried until the third try succeeds.
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, concept_id, credit, position)
		select 10 * student + n, student, ['a', 'b', 'c', 'd', 'd', 'd'][n], 'x',
			[student % 2, student // 2 % 2, student % 2, 0, 0, 1][n], n
		from range(400) as students(student), range(1, 7) as numbers(n)`))
	jobtest.Must(t, Build(t.Context(), j))
	sequences, err := OpenSequences(t.Context(), j.DB)
	jobtest.Must(t, err)
	_, err = sequences.LearnEase(t.Context(), sequences.Everyone(), sequences.Folds(sequences.SplitNow()))
	jobtest.Must(t, err)
	windows, err := sequences.AllWindows(t.Context(), sequences.Everyone())
	jobtest.Must(t, err)
	if len(windows) != 400 {
		t.Fatalf("there are %d windows", len(windows))
	}
	for _, w := range windows {
		known := func(step int, name string) float32 {
			return w.Counts[step].Known[slices.Index(tracing.KnownNames[:], name)]
		}
		if sign := 2*w.Steps[0].Answer() - 1; sign*known(2, "path_edge") < 1 || sign*known(2, "sequel_edge") > 0.5 ||
			sign*known(1, "student_first_tries") <= 0 {
			t.Fatalf("after the answers %v, the third attempt has %v", w.Steps[:2], w.Counts[2].Known)
		}
		if known(4, "retry_edge") > -1 || known(5, "retry_edge") < 1 {
			t.Fatalf("the second and third tries have edges of %g and %g", known(4, "retry_edge"), known(5, "retry_edge"))
		}
	}
}
