package store

import (
	"context"
	"fmt"

	"tracebook/internal/version"
)

// Materialized is some tables that are kept from night to night while their sources stay the same.
type Materialized struct {
	Name     string
	Sources  string // the name of the query that gives their fingerprint
	Settings any    // all else that they depend on
}

// Refresh calls build, unless this release last built the tables from the same sources. The tables and
// their fingerprint change in one transaction.
func (m Materialized) Refresh(ctx context.Context, db *DB, build func() error) error {
	sources, err := Row[string](ctx, db, m.Sources)
	if err != nil {
		return err
	}
	params := Params{"product": m.Name, "fingerprint": fmt.Sprintln(version.Identity(), sources, m.Settings)}
	if isFresh, err := Row[bool](ctx, db, "store/materialized:is_fresh", params); err != nil || isFresh {
		return err
	}
	return db.Transaction(ctx, func() error {
		if err := build(); err != nil {
			return err
		}
		return db.Run(ctx, "store/materialized:record", params)
	})
}

// WasBuilt tells whether the tables stand as this release last built them, from any sources.
func (m Materialized) WasBuilt(ctx context.Context, db *DB) (bool, error) {
	return Row[bool](ctx, db, "store/materialized:was_built", Params{"product": m.Name, "release": version.Identity()})
}
