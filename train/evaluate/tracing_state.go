package evaluate

import (
	"context"
	"fmt"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// label says what a concept of the catalog is called.
type label struct {
	ConceptID   string
	ConceptName *string
}

// knowledgeState is one tested student's over time (the paper's figure 4).
type knowledgeState struct {
	model, studentID string
	student          int32
	rows             []stateRow
}

// stateRow is a row of evaluation_mastery.
type stateRow struct {
	StudentID, Model string
	AttemptNumber    int32
	label
	IsCorrect bool
	Mastery   float64
}

// choosePlotted picks the student, and the paper's model if that is among those compared.
func (c *crossValidation) choosePlotted(ctx context.Context, places []int) error {
	students, err := store.Rows[struct {
		StudentKey int32
		StudentID  string
	}](ctx, c.DB, "evaluation/tracing:students_to_plot")
	if err != nil {
		return err
	}
	for _, student := range students {
		fold := places[student.StudentKey] % c.Folds
		switch {
		case c.Student != "" && c.Student != student.StudentID, !c.takesPart(student.StudentKey):
		case fold < c.Rounds:
			model := c.Models[max(0, slices.Index(c.Models, paperModel))]
			c.state = knowledgeState{model: model, studentID: student.StudentID, student: student.StudentKey}
			return nil
		case c.Student != "":
			return fmt.Errorf("student %q is in fold %d, which --rounds %d does not test", c.Student, fold+1, c.Rounds)
		}
	}
	return fmt.Errorf("the logs have no student %q", c.Student)
}

// trace records the student's knowledge state, if any of the windows are theirs.
func (p *knowledgeState) trace(model tracing.Model, windows []*tracing.Window, labels []label) {
	tracer := tracing.Tracer{Catalog: model.Catalog, Pass: model.NewPass(0), ReadsState: true}
	windows = slices.DeleteFunc(slices.Clone(windows), func(w *tracing.Window) bool { return w.Student != p.student })
	tracer.Trace(windows, func(a *tracing.Traced) {
		for i, concept := range tracer.Catalog.Exercises[a.Exercise] {
			state := float64(kernel.Logistic(a.State[i]))
			p.rows = append(p.rows, stateRow{p.studentID, p.model, a.AttemptNumber, labels[concept], a.IsCorrect, state})
		}
	})
}
