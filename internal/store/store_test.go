package store_test

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/store"
)

func open(t *testing.T) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "o'dd ?%zz.duckdb"), 0)
	must(t, err)
	t.Cleanup(db.Close)
	must(t, db.Migrate(t.Context()))
	return db
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAppendedColumnsComeBack(t *testing.T) {
	db, ctx := open(t), t.Context()
	must(t, db.Exec(ctx, "create temp table t (n bigint, s text, \"at\" timestamptz, b boolean)")) // n needs a cast
	type row struct {
		N  int
		S  *string
		At time.Time
		B  bool
	}
	var want []row
	var numbers []int32
	var texts []string
	var times []arrow.Timestamp
	var flags []bool
	for i := range 10000 { // several of DuckDB's vectors
		text := strings.Repeat("分'\x00", i%9)
		want = append(want, row{N: i, At: time.UnixMicro(int64(i)).UTC(), B: i%3 > 0})
		if want[i].B {
			want[i].S = &text
		}
		numbers, texts = append(numbers, int32(i)), append(texts, text)
		times, flags = append(times, arrow.Timestamp(i)), append(flags, want[i].B)
	}
	must(t, db.Append(ctx, "t", store.Columns{
		"n": numbers, "s": store.Nullable{Values: texts, Valid: flags}, "at": times, "b": flags,
	}))
	got, err := store.Select[row](ctx, db, "from t where n >= $least order by n", store.Params{"least": 0, "unused": 1})
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Error("the rows changed on the way")
	}
}

func TestFailedTransactionTakesBackAppends(t *testing.T) {
	db, ctx := open(t), t.Context()
	must(t, db.Exec(ctx, "create table t (n integer)"))
	failure := errors.New("failure")
	err := db.Transaction(ctx, func() error {
		return errors.Join(db.Append(ctx, "t", store.Columns{"n": []int32{1}}), failure)
	})
	if count, _ := store.SelectOne[int](ctx, db, "select count(*) from t"); !errors.Is(err, failure) || count != 0 {
		t.Errorf("%d rows stayed, error %v", count, err)
	}
}

func TestErrorLateInStreamIsReported(t *testing.T) {
	query := "select if(i = 5000000, error('late'), i) from range(6000000) t(i)"
	err := open(t).Stream(t.Context(), query, func(arrow.RecordBatch) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "late") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingInterruptsAStatement(t *testing.T) {
	db := open(t)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := db.Exec(ctx, "select sum(hash(i)) from range(10000000000000) t(i)"); !errors.Is(err,
		context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	must(t, db.Exec(t.Context(), "select 1"))
}

func TestNewerStoreIsRefused(t *testing.T) {
	db := open(t)
	must(t, db.Migrate(t.Context()))
	must(t, db.Exec(t.Context(), "insert into migrations values (999)"))
	if err := db.Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "upgrade tracebook") {
		t.Errorf("got %v", err)
	}
}

func TestExecStopsAtTheFirstError(t *testing.T) {
	db, err := store.Open(t.Context(), "", 1)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Exec(t.Context(), "create table a (n integer); comment on table missing is ''; create table b (n integer)")
	tables, _ := store.SelectOne[string](t.Context(), db, "select string_agg(table_name) from duckdb_tables()")
	if err == nil || tables != "a" {
		t.Errorf("made %q, with error %v; want a alone, and an error", tables, err)
	}
}

// DuckDB 2.0.0 left an empty row group here, at which every later scan of the table stopped.
func TestALargeInsertAfterAnEmptyOneIsRead(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "a.duckdb"), 2)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Exec(t.Context(), `create table facts (n bigint); create temp table staged as from range(300000) as numbers (n);
		begin; insert into facts from staged where hash(n) = 7; insert into facts from staged; commit`)
	rows, unread := store.SelectOne[int](t.Context(), db, "select count(*) from facts where hash(n) <> 7")
	if err := errors.Join(err, unread); err != nil || rows != 300_000 {
		t.Errorf("read %d rows of 300,000: %v", rows, err)
	}
}
