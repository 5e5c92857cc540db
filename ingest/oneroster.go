package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// A OneRoster user has several ids. The roster takes the one that the logs and answers use.

func hasOneRoster(l *merge.Ledger) bool {
	return slices.ContainsFunc(l.Deliveries, func(d merge.Delivery) bool {
		return strings.HasPrefix(d.Format, platform.OneRoster)
	})
}

// findStudents tells the readers of a OneRoster that has been seen before which students the store knows.
func (l *loader) findStudents(ctx context.Context) error {
	if !l.Folder.HasSubgroups || !hasOneRoster(l.Ledger) && !l.HasForgotten() {
		return nil
	}
	students, err := store.Rows[string](ctx, l.DB, "staging/students:at_work")
	l.IsKnownStudent = func(id string) bool {
		_, isFound := slices.BinarySearch(students, id)
		return isFound || l.IsForgotten(id, "")
	}
	return err
}

// matchOneRoster reads the roster again if it lacks most of the students, since it was read before their work.
func matchOneRoster(ctx context.Context, ledger *merge.Ledger, isDry bool) error {
	if !hasOneRoster(ledger) {
		return nil
	}
	if isMatched, err := store.Row[bool](ctx, ledger.DB, "staging/students:is_matched"); err != nil || isMatched {
		return err
	}
	l, err := newLoader(ledger, schema.Named("students"))
	l.isDry, l.isForced = isDry, true
	if err := cmp.Or(err, ledger.Refresh(ctx)); err != nil {
		return err
	}
	return l.load(ctx)
}
