package merge

import (
	"cmp"
	"context"
	"fmt"

	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// checkIdentities adds to the clashes each staged file that would make one student of two, or two of one student
// or item.
func (b *Batch) checkIdentities(ctx context.Context) error {
	if b.folder != schema.Logs && b.folder != schema.Answers {
		return nil
	}
	params := store.Params{"staged": b.staged, "first": b.First}
	err := cmp.Or(b.DB.Insert(ctx, "clashes", "staging/identities:shared_in_roster", params),
		b.checkZeros(ctx, "student_id", "staging/identities:has_padded_students", "staging/identities:stripped_zeros", params))
	if b.moves = nil; err != nil || b.folder != schema.Logs {
		return err
	}
	err = b.checkZeros(ctx, "item_id", "staging/identities:has_padded_items", "staging/identities:stripped_item_zeros", b.span)
	if err != nil || !b.surveys["school_id"].shows(hasValue) {
		return err
	}
	return cmp.Or(b.build(ctx, nil, "staging/identities:schools"),
		b.DB.Insert(ctx, "clashes", "staging/identities:shared_by_schools"),
		store.Fill(ctx, b.DB, &b.moves, "staging/identities:moves", params))
}

// checkZeros looks for ids that differ only by zeros, if any staged or stored id could be one of such a pair.
func (b *Batch) checkZeros(ctx context.Context, column, isStoredPadded, clashes string, params store.Params) (err error) {
	isPadded := b.surveys[column].shows(hasPadding)
	if !isPadded && b.surveys[column].shows(hasDigits) {
		isPadded, err = store.Row[bool](ctx, b.DB, isStoredPadded, params)
	}
	if err != nil || !isPadded {
		return err
	}
	return b.DB.Insert(ctx, "clashes", clashes, params)
}

// move counts a file's students who were in another school before.
type move struct{ DeliveryID, Students, Line int }

func (b *Batch) warnOfMoves(ctx context.Context) (err error) {
	for _, m := range b.moves {
		err = cmp.Or(err, b.Warn(ctx, fmt.Sprintf("%d student id(s) are in another school than on other days (%s), and "+
			"are taken as students who moved. If two schools use the same ids, take the file back and give each student "+
			"an id of their own.", m.Students, Place(b.Hide(b.Find(m.DeliveryID).Path), m.Line))))
	}
	return err
}
