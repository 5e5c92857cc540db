package postgres

import (
	"context"

	"tracebook/sql"
)

// The planner's statistics hold a sample of each column's values, which may name a student who has since been
// forgotten. ANALYZE replaces the sample only if it meets a row.

// analyze renews the statistics of a table that has rows. It reads pages at random, so a table that has shrunk
// far may need a wider search.
func (e *export) analyze(ctx context.Context, path string) error {
	if err := e.exec(ctx, "analyze "+path); err != nil {
		return err
	}
	hasMetRows, err := selectValue[bool](ctx, e.tx, sql.Text("export/postgres:has_met_rows"), path)
	if err != nil || hasMetRows {
		return err
	}
	return e.exec(ctx, "set local default_statistics_target = 10000", "analyze "+path,
		"set local default_statistics_target to default")
}

// clearSample lends an empty table a row of nulls for ANALYZE to meet. No reader sees it.
func (e *export) clearSample(ctx context.Context, name string) error {
	hasSample, err := selectValue[bool](ctx, e.tx, sql.Text("export/postgres:has_sampled_values"), e.Schema, name)
	if err != nil || !hasSample {
		return err
	}
	path := e.qualified(name)
	if err := e.exec(ctx, "insert into "+path+" default values"); err != nil {
		return err
	}
	if err := e.analyze(ctx, path); err != nil {
		return err
	}
	return e.exec(ctx, "delete from only "+path)
}
