// Package tracing is what every knowledge-tracing model has in common: its input, its passes and
// its stored form.
package tracing

// A student's history is cut into windows of WindowSteps attempts. Each but the first starts
// WarmUpSteps early, which is as far back as any convolutional model looks.
const (
	WindowSteps = 256
	WarmUpSteps = 16
)

// RecencyRate is how fast an attempt fades from a recency-weighted count: by e^-rate an attempt.
const RecencyRate = 0.06

// Catalog numbers what the attempts refer to.
type Catalog struct {
	Concepts []string
	Items    []string // only those tried often enough to learn something of their own
	// Exercises are the distinct sets of concepts that attempts have, each in rising order.
	Exercises [][]int32
}

// Window is a run of one student's attempts, with all that a model needs of the earlier ones.
type Window struct {
	Student      int32
	FirstAttempt int32 // the attempt number of Steps[0], from 1
	WarmUp       int   // leading steps that the window before has scored already
	Steps        []Step
	// CPC is, for each step and each of its concepts in turn, the change that the step makes to
	// the student's share correct on the concept.
	CPC []CPCChange
	// Counts, for a model that needs them, go with CPC row for row.
	Counts []Counts

	Opening    []Tally     // the attempts before Steps[0]
	OpeningCPC []CPCChange // they sum to the shares correct before Steps[0]
}

// Step is one attempt.
type Step struct {
	Exercise  int32
	IsCorrect bool
}

// Answer is 1 for a right answer and 0 for a wrong one.
func (s Step) Answer() float32 {
	if s.IsCorrect {
		return 1
	}
	return 0
}

// Tally counts the earlier attempts that had one exercise and outcome.
type Tally struct {
	Step
	Count  float32
	Recent float32 // the same, with each faded by RecencyRate for its age; 0 for those of long ago
}

// CPCChange moves one entry of the concept-wise percent correct.
type CPCChange struct {
	Concept int32
	Change  float32
}
