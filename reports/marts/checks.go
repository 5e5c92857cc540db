package marts

import (
	"context"
	"errors"
	"fmt"
	"path"

	"tracebook/internal/store"
	"tracebook/sql"
)

// Check runs every query of sql/checks on the attached snapshot, and fails if one finds a row.
// The error goes to logs and the ledger, so it counts the rows and shows none.
func Check(ctx context.Context, db *store.DB) (failures error) {
	for _, name := range sql.Names("checks") {
		query := sql.Text(name)
		offending, err := store.SelectOne[int](ctx, db, "select count(*) from ("+query+")")
		if err != nil {
			return fmt.Errorf("sql/%s.sql: %w", name, err)
		}
		if offending > 0 {
			failures = errors.Join(failures, fmt.Errorf("the data check %s failed on %d row(s), so nothing was published",
				path.Base(name), offending))
		}
	}
	return failures
}
