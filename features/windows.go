package features

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/kt"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Sequences is the way from the feature tables to a tracing model's input.
type Sequences struct {
	Catalog   kt.Catalog
	IsHeldOut []bool // by student
	Totals    Totals
	exercises map[int64]int32
}

// Totals describe the attempts as a whole.
type Totals struct {
	Attempts      int
	LastAttemptID int64
	Fingerprint   string
}

// OpenSequences reads what the windows refer to.
func OpenSequences(ctx context.Context, db *store.DB) (s *Sequences, err error) {
	s = &Sequences{exercises: map[int64]int32{}}
	if s.Totals, err = store.SelectOne[Totals](ctx, db, "from attempt_totals"); err != nil {
		return nil, err
	}
	if s.Catalog.Concepts, err = store.Select[string](ctx, db, "select traced_as from concepts order by concept_key"); err != nil {
		return nil, err
	}
	if s.IsHeldOut, err = store.Select[bool](ctx, db, "select is_held_out from students order by student_key"); err != nil {
		return nil, err
	}
	exercises, err := store.Select[struct {
		ID       int64
		Concepts []int32
	}](ctx, db, "select exercise_id, list_sort(list(concept_key)) as concepts from exercises group by exercise_id order by concepts")
	for i, exercise := range exercises {
		s.exercises[exercise.ID] = int32(i)
		s.Catalog.Exercises = append(s.Catalog.Exercises, exercise.Concepts)
	}
	return s, err
}

// Windows streams every window, in order of student and attempt. The caller may keep them.
func (s *Sequences) Windows(ctx context.Context, db *store.DB, each func(*kt.Window) error) error {
	var window *kt.Window
	conceptsLeft := 0 // of the step or tally being read, which has a row for each
	err := db.Stream(ctx, sql.Text("features/window_rows"), func(batch arrow.RecordBatch) error {
		students, firstAttempts, warmUps := store.Numbers[int32](batch, 0), store.Numbers[int32](batch, 1), store.Numbers[int32](batch, 2)
		attemptNumbers, exercises, answers := store.Numbers[int32](batch, 3), store.Numbers[int64](batch, 4), store.Numbers[int32](batch, 5)
		concepts, counts, changes := store.Numbers[int32](batch, 6), store.Numbers[float32](batch, 7), store.Numbers[float32](batch, 8)
		for i, student := range students {
			if window == nil || window.Student != student || window.FirstAttempt != firstAttempts[i] {
				if window != nil {
					if err := each(window); err != nil {
						return err
					}
				}
				window = &kt.Window{Student: student, FirstAttempt: firstAttempts[i], WarmUp: int(warmUps[i])}
			}
			isOpening := attemptNumbers[i] == 0
			if conceptsLeft == 0 {
				step := kt.Step{Exercise: s.exercises[exercises[i]], IsCorrect: answers[i] == 1}
				conceptsLeft = len(s.Catalog.Exercises[step.Exercise])
				if isOpening {
					window.Opening = append(window.Opening, kt.Tally{Step: step, Count: counts[i]})
				} else {
					window.Steps = append(window.Steps, step)
				}
			}
			conceptsLeft--
			if change := (kt.CPCChange{Concept: concepts[i], Change: changes[i]}); !isOpening {
				window.CPC = append(window.CPC, change)
			} else if change.Change != 0 {
				window.OpeningCPC = append(window.OpeningCPC, change)
			}
		}
		return nil
	}, windowSizes)
	if err != nil || window == nil {
		return err
	}
	return each(window)
}
