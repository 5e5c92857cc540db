package store

import (
	"context"
	"fmt"

	"github.com/zeebo/xxh3"

	"tracebook/sql"
)

// Migrate brings the working database to this program's format, in a single transaction: it applies the
// numbered files of sql/schema that are new to it, and then defines sql/macros if they have changed.
func (db *DB) Migrate(ctx context.Context) error {
	migrations := sql.Names("schema")
	macros := fmt.Sprintf("-- for format %d\n", len(migrations))
	for _, name := range sql.Names("macros") {
		macros += sql.Text(name)
	}
	params := Params{"macros": fmt.Sprint(xxh3.HashString(macros))}
	return db.Transaction(ctx, func() error {
		if err := db.Run(ctx, "store/format:begin"); err != nil {
			return err
		}
		stored, err := Row[struct {
			Version   int
			HasMacros bool
		}](ctx, db, "store/format:stored", params)
		if err != nil || stored.Version == len(migrations) && stored.HasMacros {
			return err
		}
		if stored.Version > len(migrations) {
			return fmt.Errorf("the store has format %d and this tracebook reads up to %d; upgrade tracebook",
				stored.Version, len(migrations))
		}
		for _, name := range migrations[stored.Version:] {
			if err := db.Run(ctx, name); err != nil {
				return err
			}
		}
		if err := db.Exec(ctx, macros); err != nil {
			return named("macros", err)
		}
		return db.Run(ctx, "store/format:record", params, Params{"from": stored.Version, "to": len(migrations)})
	})
}
