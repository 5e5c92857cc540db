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
func (d *Draft) Check(ctx context.Context) (failures error) {
	byStudent := sql.Marts(sql.ByStudent)
	for _, name := range sql.Names("checks") {
		query, checked, offending := sql.Text(name), everyone, 0
		for _, mart := range byStudent { // other students' rows were checked when they were made
			if path.Base(name) == mart.Name+"_grain" {
				checked = d.studentsOf(mart)
			}
		}
		for _, slice := range checked.slices {
			rows, err := store.SelectOne[int](ctx, d.DB, "select count(*) from ("+query+")", slice)
			if err != nil {
				return fmt.Errorf("sql/%s.sql: %w", name, err)
			}
			offending += rows
		}
		if offending > 0 {
			failures = errors.Join(failures, fmt.Errorf("the data check %s failed on %d row(s), so nothing was published",
				path.Base(name), offending))
		}
	}
	return failures
}
