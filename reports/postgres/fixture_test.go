package postgres

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"tracebook/internal/store"
	"tracebook/reports/postgres/postgrestest"
)

// fixture is a database to export to, and a session that looks on.
type fixture struct {
	postgrestest.Session
	database *postgrestest.Database
	t        *testing.T
	options  Options
	log      *log
}

// log records notes, and lets a test act in the middle of a COPY.
type log struct {
	notes   []string
	onBatch func(done, total int)
}

func (l *log) Note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

func (l *log) Advance(_ string, done, total int) {
	if l.onBatch != nil {
		l.onBatch(done, total)
	}
}

func newFixture(t *testing.T, databaseOptions ...string) *fixture {
	database := postgrestest.New(t, databaseOptions...)
	connection, err := ParseConnection(database.Connection())
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{Session: database.Session(), database: database, t: t, log: &log{}}
	f.options = Options{Connection: connection, Schema: "s", Wait: time.Minute, Progress: f.log}
	return f
}

// published is the publication that some statements make.
func published(statements string) Publication {
	return func(read func(*store.DB) error) error {
		db, err := store.Open(context.Background(), "", 1)
		if err != nil {
			return err
		}
		defer db.Close()
		if err := db.Exec(context.Background(), statements); err != nil {
			return err
		}
		return read(db)
	}
}

// night makes the tables a and b, whose rows all hold the night's number. More columns may follow.
func night(number int, more string) string {
	return fmt.Sprintf("create table a as select %d as night%s from range(5000); create table b as from a;", number, more)
}

const nights = "select (select string_agg(distinct night::text, ',') || ' ' || count(*) from s.a), " +
	"(select string_agg(distinct night::text, ',') || ' ' || count(*) from s.b)"

func only(number int) string { return fmt.Sprintf("%d 5000|%[1]d 5000", number) }

func (f *fixture) export(statements string) Result {
	f.t.Helper()
	result, err := Export(f.t.Context(), published(statements), f.options)
	if err != nil {
		f.t.Fatal(err)
	}
	return result
}

func (f *fixture) wantFailure(statements, message string) {
	f.t.Helper()
	if _, err := Export(f.t.Context(), published(statements), f.options); !strings.Contains(fmt.Sprint(err), message) {
		f.t.Errorf("got the error %v, want %q", err, message)
	}
}

// start exports in the background. The function that it returns waits for the end.
func (f *fixture) start(ctx context.Context, publication Publication) func() error {
	options, ended := f.options, make(chan error, 1)
	options.Progress = &log{onBatch: f.log.onBatch}
	go func() {
		_, err := Export(ctx, publication, options)
		ended <- err
	}()
	return func() error { return <-ended }
}

// startAndPause returns when an export has copied a and is in the middle of b. The function lets it go on to its end.
func (f *fixture) startAndPause(ctx context.Context, statements string) func() error {
	paused, resume := make(chan struct{}), make(chan struct{})
	f.log.onBatch = func(done, _ int) {
		if done == 5000+2048 {
			close(paused)
			<-resume
		}
	}
	wait := f.start(ctx, published(statements))
	f.log.onBatch = nil
	<-paused
	return func() error {
		close(resume)
		return wait()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMentions(t *testing.T, lines []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := strings.Join(lines, "\n"); !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
