package pipeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

// stopOnNote cancels a run the first time that it has something to say.
type stopOnNote context.CancelCauseFunc

func (stopOnNote) Advance(string, int, int) {}
func (stop stopOnNote) Note(string, ...any) { stop(errStopped) }

var errStopped = errors.New("stopped by the test")

func TestCancelledRunIsRecordedAndPublishesNothing(t *testing.T) {
	root := t.TempDir()
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	if _, err := Run(ctx, root, config.Defaults(), Nightly(Options{}), stopOnNote(stop)); !errors.Is(err, errStopped) {
		t.Fatalf("got %v", err)
	}
	if _, err := os.Lstat(filepath.Join(root, config.CurrentLink)); err == nil {
		t.Error("a cancelled run published")
	}
	db, err := Open(t.Context(), filepath.Join(root, config.StoreFile), config.Defaults())
	jobtest.Must(t, err)
	defer db.Close()
	entry, err := store.SelectOne[string](t.Context(), db, "select status || ': ' || error from runs")
	if err != nil || !strings.HasPrefix(entry, "failed: ") || !strings.HasSuffix(entry, errStopped.Error()) {
		t.Errorf("the ledger says %q, %v", entry, err)
	}
}

func TestMemoryLimitIsSharedByDuckDBAndGo(t *testing.T) {
	settings := config.Defaults()
	settings.MemoryLimit = "1064MiB"
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "store.duckdb"), settings)
	jobtest.Must(t, err)
	defer db.Close()
	duckDB, err := store.SelectOne[string](t.Context(), db, "select current_setting('memory_limit')")
	if goLimit := debug.SetMemoryLimit(-1); err != nil || duckDB != "600.0 MiB" || goLimit != 300<<20 {
		t.Errorf("DuckDB has %s and Go %d bytes, %v", duckDB, goLimit, err)
	}
}
