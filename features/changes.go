package features

import (
	"context"
	"fmt"

	"tracebook/internal/store"
	"tracebook/internal/version"
	"tracebook/sql"
)

// Release is part of every fingerprint, since another may make something else of the same facts.
func Release() string {
	return version.Identity()
}

// Product is some tables that are kept from night to night while their sources stay the same.
type Product struct {
	Name     string
	Sources  string // the query that gives their fingerprint
	Settings any    // all else that they depend on
}

// Update calls build, unless the product was last built from the same sources. The tables and
// their fingerprint change in one transaction.
func (p Product) Update(ctx context.Context, db *store.DB, build func() error) error {
	sources, err := store.SelectOne[string](ctx, db, sql.Text(p.Sources))
	if err != nil {
		return fmt.Errorf("sql/%s.sql: %w", p.Sources, err)
	}
	params := store.Params{"product": p.Name, "fingerprint": fmt.Sprintln(Release(), sources, p.Settings)}
	isCurrent, err := store.SelectOne[bool](ctx, db, "select fingerprint = $fingerprint from built_from where product = $product", params)
	if err != nil || isCurrent {
		return err
	}
	return db.Transaction(ctx, func() error {
		if err := build(); err != nil {
			return err
		}
		return db.Exec(ctx, "delete from built_from where product = $product; insert into built_from values ($product, $fingerprint)", params)
	})
}
