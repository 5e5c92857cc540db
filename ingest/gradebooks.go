package ingest

import (
	"context"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/internal/store"
)

// Two sheets hold one quiz if their marks agree this much of the way from chance to perfect: Cohen's kappa.
const (
	kappaOfCopy     = 0.8
	kappaOfRemarked = 0.5 // for two versions of one file
	leastEvidence   = 8   // marks that would differ by chance
)

// resemblance compares a staged gradebook or form with a quiz that has the same students and headings.
type resemblance struct {
	Quiz                            string
	IsForm                          bool
	Marks, Shared, Agreed, Redated  float64
	Chance                          float64 // how many would agree by chance
	Raised, Lowered                 float64
	Questions, QuestionsWithChanges int
}

func (r resemblance) kappa() float64 {
	if r.Agreed == r.Shared {
		return 1
	}
	return (r.Agreed - r.Chance) / (r.Shared - r.Chance)
}

// isAnotherQuiz reports whether marks that came under one name are too unlike for a re-marking, which moves them
// one way, or moves a few questions.
func (r resemblance) isAnotherQuiz() bool {
	if r.IsForm || r.kappa() >= kappaOfRemarked {
		return false
	}
	return 2*r.Redated > r.Shared || r.QuestionsWithChanges > max(2, r.Questions/2) &&
		min(r.Raised, r.Lowered) >= max(leastEvidence/2, r.Shared/20)
}

// isSameQuiz reports whether marks that came under another name are the same marks.
func (l *loader) isSameQuiz(r resemblance, d *merge.Delivery, name string) bool {
	if r.IsForm { // its submissions have the same students and minutes
		return true
	}
	if platform.AreTwoQuizzes(name, r.Quiz) || 2*r.Redated > r.Shared && r.Agreed < r.Shared {
		return false
	}
	isGone := true
	for _, in := range l.inputs {
		isGone = isGone && platform.QuizName(belowFolder(in.Path)) != r.Quiz
	}
	hasEvidence, isMost := r.Shared-r.Chance >= leastEvidence, 2*r.Shared >= r.Marks
	if r.kappa() < kappaOfCopy { // an earlier version of its file was found to be that quiz, or its name says so
		return isMost && (d.PreviousID != 0 && r.kappa() >= kappaOfRemarked || platform.IsCorrectionOf(name, r.Quiz))
	}
	isRelated := isGone || d.PreviousID != 0 || strings.Contains(cell.Fold(name), cell.Fold(r.Quiz))
	return hasEvidence || isMost && isRelated && r.Shared-r.Chance >= 1 || platform.IsCorrectionOf(name, r.Quiz)
}

// matchGradebook gives a staged gradebook or form the name under which its marks came before, since they would count
// again under another. It reports a clash if the name is taken by another quiz, whose marks these would replace.
func (l *loader) matchGradebook(ctx context.Context, d *merge.Delivery) (isClash bool, err error) {
	params := store.Params{"id": d.DeliveryID}
	switch {
	case d.Format == platform.CanvasGradebook:
		return false, l.DB.Run(ctx, "staging/gradebooks:rename_assignments", params)
	case d.Format == platform.CanvasClassic:
		return false, l.DB.Run(ctx, "staging/reports:match_attempts", params)
	case !platform.IsNamedByFile(d.Format):
		return false, nil
	}
	name, err := store.Row[string](ctx, l.DB, "staging/gradebooks:name", params)
	if err != nil {
		return false, err
	}
	all, err := store.Rows[resemblance](ctx, l.DB, "staging/gradebooks:resemblances", params)
	var best resemblance
	for _, r := range all {
		if r.Quiz == name {
			return r.isAnotherQuiz() && l.Find(d.PreviousID).Fingerprint != d.Fingerprint, err
		}
		if l.isSameQuiz(r, d, name) && r.Agreed > best.Agreed || r.IsForm && best.Quiz == "" {
			best = r
		}
	}
	if err != nil || best.Quiz == "" {
		return false, err
	}
	if d.Columns += "\nquiz\tthe same as \"" + best.Quiz + "\", whose items it keeps"; !best.IsForm {
		l.Progress.Note("%s: its marks are those of the quiz %q, so they count once", merge.Place(l.Hide(d.Path), 0), best.Quiz)
	}
	return false, l.DB.Run(ctx, "staging/gradebooks:rename", params, store.Params{"quiz": best.Quiz})
}

// matchGradebooks matches the files of a batch of logs in turn.
func (l *loader) matchGradebooks(ctx context.Context, b *merge.Batch, inputs []*input) error {
	for _, in := range inputs {
		if in.Problem != "" || in.isCopy || !platform.IsNamedByFile(in.Format) && !strings.HasPrefix(in.Format, "Canvas") {
			continue
		}
		if err := b.Unstage(ctx); err != nil {
			return err
		}
		if isClash, err := l.matchGradebook(ctx, &in.Delivery); err != nil {
			return err
		} else if isClash {
			in.SetAside(0, "its marks are quite unlike those loaded under this name, which they would replace; if it is "+
				"another quiz or sitting, give the file a name of its own, and if the earlier marks were wrong, take them "+
				"back with: tracebook forget --file PATH")
		}
	}
	return nil
}
