package ingest

import (
	"context"
	"fmt"
	"slices"

	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// matchQuizzes gives each staged Moodle report the name under which its attempts came before, since
// they would count again under another. A report whose quiz is in doubt is set aside.
func (l *loader) matchQuizzes(ctx context.Context, b *merge.Batch, inputs []*input) error {
	isMoodle := func(d *merge.Delivery) bool {
		return d.Format == platform.MoodleGrades || d.Format == platform.MoodleResponses
	}
	if l.Folder != schema.Logs {
		return nil
	}
	err := l.matchGradebooks(ctx, b, inputs)
	if err != nil || !slices.ContainsFunc(inputs, func(in *input) bool { return isMoodle(&in.Delivery) }) {
		return err
	}
	for {
		if err := b.Unstage(ctx); err != nil {
			return err
		}
		o, err := store.Row[struct {
			merge.Clash
			Quiz       string
			IsSameQuiz bool
		}](ctx, l.DB, "staging/moodle:overlap", store.Params{"first": b.First, "unnamed": platform.UnnamedQuiz})
		if err != nil || o.DeliveryID == 0 {
			return err
		}
		if !o.IsSameQuiz || !isMoodle(b.File(o.DeliveryID)) {
			o.Reason = fmt.Sprintf("this sitting came before in the quiz %q, but too few others did to show that the "+
				"quiz is the same; if it is, download its whole report, and if not, remove this row", o.Quiz)
			b.SetAside(o.Clash)
			continue
		}
		if err := l.DB.Run(ctx, "staging/moodle:rename", store.Params{"id": o.DeliveryID, "quiz": o.Quiz}); err != nil {
			return err
		}
	}
}
