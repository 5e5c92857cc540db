package store

import (
	"context"
	"fmt"

	"tracebook/sql"
)

// Migrate brings the working database to this program's format, one numbered file of
// sql/migrations after another, in a single transaction.
func (db *DB) Migrate(ctx context.Context) error {
	migrations := sql.Names("migrations")
	return db.Transaction(ctx, func() error {
		if err := db.Exec(ctx, "create table if not exists migrations (version integer not null)"); err != nil {
			return err
		}
		applied, err := SelectOne[int](ctx, db, "select max(version) from migrations")
		if err != nil {
			return err
		}
		if applied > len(migrations) {
			return fmt.Errorf("the store has format %d and this tracebook reads up to %d; upgrade tracebook", applied, len(migrations))
		}
		for i, name := range migrations[applied:] {
			statements := sql.Text(name) + "\ninsert into migrations values ($version)"
			if err := db.Exec(ctx, statements, Params{"version": applied + i + 1}); err != nil {
				return fmt.Errorf("sql/%s.sql: %w", name, err)
			}
		}
		return nil
	})
}
