package attempts

import "slices"

// A student's fold says whose answers may set the ease that they are shown. Those whom a model
// is fitted to have a fold below ValidationFold.
const (
	ValidationFold = 5
	UnseenFold     = 6
)

// FitFold is the student's fold if the model is fitted to them.
func (s Student) FitFold() int32 { return s.Lot % ValidationFold }

// Split says which students a model learned from.
type Split struct {
	LastAttemptID int64
	HasValidation bool
	// LearnedCodes rise, and name the students of an imported model, whose LastAttemptID is 0.
	LearnedCodes []int64
}

// SplitNow is the split of a model trained on the attempts as they are.
func (s *Sequences) SplitNow() Split {
	heldOut := len(s.Keys(func(key int) bool { return s.Students[key].IsHeldOut }))
	return Split{LastAttemptID: s.Totals.LastAttemptID, HasValidation: 0 < heldOut && heldOut < len(s.Students)}
}

// Folds gives each student's fold under a split.
func (s *Sequences) Folds(split Split) []int32 {
	folds := make([]int32, len(s.Students))
	for i, student := range s.Students {
		_, isLearned := slices.BinarySearch(split.LearnedCodes, student.Code)
		switch {
		case student.FirstAttemptID > split.LastAttemptID && !isLearned:
			folds[i] = UnseenFold
		case student.IsHeldOut && split.HasValidation:
			folds[i] = ValidationFold
		default:
			folds[i] = student.FitFold()
		}
	}
	return folds
}
