package features

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/kt"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Windows streams every window of the chosen students, in order of student and attempt. The caller may keep them.
func (s *Sequences) Windows(ctx context.Context, each func(*kt.Window) error) error {
	var window *kt.Window
	conceptsLeft := 0 // of the step or tally being read, which has a row for each
	err := s.db.Stream(ctx, sql.Text("features/window_rows"), func(batch arrow.RecordBatch) error {
		students, firstAttempts, warmUps := store.Numbers[int32](batch, 0), store.Numbers[int32](batch, 1), store.Numbers[int32](batch, 2)
		attemptNumbers, exercises, answers := store.Numbers[int32](batch, 3), store.Numbers[int64](batch, 4), store.Numbers[int32](batch, 5)
		concepts, tallies, recent := store.Numbers[int32](batch, 6), store.Numbers[float32](batch, 7), store.Numbers[float32](batch, 8)
		changes, counts := store.Numbers[float32](batch, 9), readCountColumns(batch)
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
					window.Opening = append(window.Opening, kt.Tally{Step: step, Count: tallies[i], Recent: recent[i]})
				} else {
					window.Steps = append(window.Steps, step)
				}
			}
			conceptsLeft--
			if change := (kt.CPCChange{Concept: concepts[i], Change: changes[i]}); !isOpening {
				window.CPC = append(window.CPC, change)
				if counts != nil {
					window.Counts = append(window.Counts, counts.row(i))
				}
			} else if change.Change != 0 {
				window.OpeningCPC = append(window.OpeningCPC, change)
			}
		}
		return nil
	}, constants)
	if err != nil || window == nil {
		return err
	}
	return each(window)
}
