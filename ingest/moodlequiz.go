package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tracebook/internal/store"
	"tracebook/sql"
)

// matchMoodleQuizzes gives each staged report the name under which its sittings came before, since
// they would count again under another. A report whose quiz is in doubt is set aside.
func (l *loader) matchMoodleQuizzes(ctx context.Context, batch []*delivery) error {
	isMoodle := func(d *delivery) bool { return strings.HasPrefix(d.format, "Moodle") }
	if l.folder != logs || !slices.ContainsFunc(batch, isMoodle) {
		return nil
	}
	for {
		if err := l.unstage(ctx, batch); err != nil {
			return err
		}
		overlaps, err := store.Select[struct {
			ID, Line               int
			Quiz                   string
			IsSameQuiz             bool
			EarlierID, EarlierLine int
		}](ctx, l.DB, sql.Text("staging/moodle_overlap"), store.Params{"first_delivery_id": batch[0].ID, "unnamed": unnamedQuiz})
		if err != nil || len(overlaps) == 0 {
			return err
		}
		o := overlaps[0]
		if d := batch[o.ID-batch[0].ID]; !o.IsSameQuiz || !isMoodle(d) {
			d.setAside(lineError{fmt.Errorf("this sitting came before in the quiz %q, but too few others did to show that the quiz is the same; "+
				"if it is, download its whole report, and if not, remove this row; compare %s",
				o.Quiz, place(l.paths[o.EarlierID], o.EarlierLine)), o.Line})
			continue
		}
		err = l.DB.Exec(ctx, renameItems("staging/moodle_renamed"), store.Params{"delivery_id": o.ID, "quiz": o.Quiz})
		if err != nil {
			return err
		}
	}
}

// renameItems is the statement that gives staged rows the items that a query finds for them.
func renameItems(query string) string {
	return "update staged_logs set item_id = renamed.item_id from (" + sql.Text(query) + ") as renamed where staged_logs.row_id = renamed.row_id"
}
