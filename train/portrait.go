package train

import (
	"context"
	"fmt"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/store"
	"tracebook/models/tracing"
	"tracebook/sql"
)

// portrait is one tested student's knowledge state over time (the paper's figure 4), as the columns of
// evaluation_mastery.
type portrait struct {
	model, studentID   string
	student            int32
	attempts, concepts []int32
	answers            []bool
	mastery            []float64
}

// choosePortrait picks the student, and the paper's model if that is among those compared.
func (c *crossValidation) choosePortrait(ctx context.Context, places []int) error {
	students, err := store.Select[struct {
		Key int32
		ID  string
	}](ctx, c.DB, sql.Text("evaluation/telling_students"))
	if err != nil {
		return err
	}
	for _, student := range students {
		fold := places[student.Key] % c.Folds
		switch {
		case c.Student != "" && c.Student != student.ID, !isAmong(c.sample, student.Key):
		case fold < c.Rounds:
			model := c.Models[max(0, slices.Index(c.Models, paperModel))]
			c.portrait = portrait{model: model, studentID: student.ID, student: student.Key}
			return nil
		case c.Student != "":
			return fmt.Errorf("student %q is in fold %d, which --rounds %d does not test", c.Student, fold+1, c.Rounds)
		}
	}
	return fmt.Errorf("the logs have no student %q", c.Student)
}

// trace records the student's knowledge state, if any of the windows are theirs.
func (p *portrait) trace(tracer *tracing.Tracer, windows []*tracing.Window) {
	windows = slices.DeleteFunc(slices.Clone(windows), func(w *tracing.Window) bool { return w.Student != p.student })
	tracer.Trace(windows, func(a *tracing.Traced) {
		for i, concept := range tracer.Catalog.Exercises[a.Exercise] {
			p.attempts, p.concepts = append(p.attempts, a.AttemptNumber), append(p.concepts, concept)
			p.answers, p.mastery = append(p.answers, a.IsCorrect), append(p.mastery, float64(kernel.Logistic(a.State[i])))
		}
	})
}

func (p *portrait) save(ctx context.Context, db *store.DB, labels labels) error {
	ids, names := labels.columns(p.concepts)
	return db.AppendInOrder(ctx, "evaluation_mastery", slices.Repeat([]string{p.studentID}, len(ids)), p.attempts, ids, names,
		p.answers, p.mastery, slices.Repeat([]string{p.model}, len(ids)))
}

// labels say what each concept of the catalog is called.
type labels []struct{ ID, Name string }

func readLabels(ctx context.Context, db *store.DB) (labels, error) {
	return store.Select[struct{ ID, Name string }](ctx, db, sql.Text("evaluation/concept_labels"))
}

func (l labels) columns(concepts []int32) (ids []string, names store.Nullable) {
	var texts []string
	for _, concept := range concepts {
		ids, texts = append(ids, l[concept].ID), append(texts, l[concept].Name)
	}
	return ids, nullWhere(texts, isZero)
}
