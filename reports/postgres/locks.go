package postgres

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"tracebook/sql"
)

const (
	lockNotAvailable = "55P03"
	queryCanceled    = "57014"
	deadlockDetected = "40P01"
)

// takeTurn waits until no other export is writing to the schema.
func (e *export) takeTurn(ctx context.Context) error {
	isFree, err := selectValue[bool](ctx, e.tx, sql.Text("export/postgres:try_turn"), e.Schema)
	if err != nil || isFree {
		return err
	}
	e.Progress.Note("waiting for another export to this schema")
	if _, err = e.tx.Exec(ctx, sql.Text("export/postgres:await_turn"), e.Schema); hasCode(err, lockNotAvailable) {
		return fmt.Errorf("another export to this schema was still running after %s", e.Wait)
	}
	return err
}

// lockOutWriters also stops autovacuum on the tables, which would never yield to the short tries of lockOutReaders.
func (e *export) lockOutWriters(ctx context.Context, tables []relation) error {
	if len(tables) == 0 {
		return nil
	}
	err := e.exec(ctx, e.lockStatement(tables, "share row exclusive"))
	if hasCode(err, lockNotAvailable) {
		return fmt.Errorf("another session was still changing or locking the tables after %s", e.Wait)
	}
	return err
}

// lockOutReaders takes all of the tables or none. To hold one while waiting long for the next would deadlock with a
// reader who joins them in the other order, and the server might cancel the reader.
func (e *export) lockOutReaders(ctx context.Context, changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	tables := each(changes, func(c change) relation { return *c.old })
	deadline := time.Now().Add(e.Wait)
	for try := 0; ; try++ {
		err := pgx.BeginFunc(ctx, e.tx, func(savepoint pgx.Tx) error {
			if _, err := savepoint.Exec(ctx, sql.Text("export/postgres:give_up_before_deadlock")); err != nil {
				return err
			}
			return e.exec(ctx, e.lockStatement(tables, "access exclusive"), "set local statement_timeout to default")
		})
		if !hasCode(err, queryCanceled, lockNotAvailable, deadlockDetected) {
			return err
		}
		oids := each(tables, func(r relation) uint32 { return r.OID })
		readers, err := selectValue[string](ctx, e.tx, sql.Text("export/postgres:readers"), oids)
		if err != nil {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("a table must be altered or dropped, but was still being read after %s (processes: %s)",
				e.Wait, readers)
		}
		if try == 0 {
			e.Progress.Note("waiting for the readers of a table to be altered or dropped (processes: %s)", readers)
		}
		// Busy readers let it through only in the order in which they take the tables themselves.
		rand.Shuffle(len(tables), func(i, j int) { tables[i], tables[j] = tables[j], tables[i] })
		select { // those who queued behind the try now get their turn
		case <-time.After(250*time.Millisecond + rand.N(500*time.Millisecond)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (e *export) lockStatement(tables []relation, mode string) string {
	paths := each(tables, func(r relation) string { return "only " + e.qualified(r.Name) })
	return "lock table " + strings.Join(paths, ", ") + " in " + mode + " mode"
}
