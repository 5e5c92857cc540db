package ownsql

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tracebook/internal/query"
	"tracebook/internal/store"
)

// timeLimit is how long each file may run.
var timeLimit = 10 * time.Minute

// Sandbox is all that a query may use.
type Sandbox struct {
	Snapshot    string // the DuckDB file of the published tables
	Scratch     string // an empty folder, for spilling and the result
	Threads     int
	MemoryBytes uint64
	TimeLimit   time.Duration

	inputs inputs
}

// Run returns the path of a Parquet file of the query's rows. The query's own fault is a *Problem.
// Each query gets a new database, since some errors leave one unusable.
func (s Sandbox) Run(ctx context.Context, file *File) (parquet string, err error) {
	db, err := store.Open(ctx, "", s.Threads)
	if err != nil {
		return "", err
	}
	defer db.Close()
	if err := errors.Join(db.SetMemoryLimit(ctx, s.MemoryBytes), db.Exec(ctx, "set errors_as_json = true")); err != nil {
		return "", err
	}
	if err := errors.Join(s.inputs.lend(ctx, db), query.Confine(ctx, db, s.Snapshot, s.Scratch)); err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, s.TimeLimit)
	defer cancel()
	reword := oneLine
	err = query.WithinMemory(limited, db, func(ctx context.Context) (err error) {
		// Bound alone, the text's errors have their true place in it, and can quote no data.
		if err = db.Validate(file.Text); err == nil {
			reword = withoutValues
			parquet, err = query.Parquet(ctx, db, file.Text)
		}
		return err
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return parquet, ctx.Err()
	case errors.Is(err, query.ErrMemory):
		return "", &Problem{Cause: err.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		return "", &Problem{Cause: fmt.Sprintf("it was stopped at the time limit of %g minutes", s.TimeLimit.Minutes())}
	}
	return "", file.explain(err, reword)
}

// quotedValue matches where a message may give a cell. Logs and the ledger must hold no student's id or answer.
var quotedValue = regexp.MustCompile(`(?s)\B['"].*['"]\B|\b\d[\d.]*\b`)

// openEnded matches the kind of error whose text can be anything, as error(student_id) makes it.
var openEnded = regexp.MustCompile(`(?s)^(Invalid Input Error):.*`)

// withoutValues also drops the later lines, where a value may stand unquoted.
func withoutValues(message string) string {
	message = openEnded.ReplaceAllString(message, "$1")
	first, _, _ := strings.Cut(quotedValue.ReplaceAllString(message, "…"), "\n")
	return first + " ('tracebook query' shows the whole message)"
}

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }

// explain reads one of DuckDB's errors, given as JSON.
func (f *File) explain(err error, reword func(message string) string) *Problem {
	text := err.Error()
	fields := gjson.Parse(text[max(0, strings.IndexByte(text, '{')):])
	kind, message := fields.Get("exception_type").Str, fields.Get("exception_message").Str
	if kind == "" {
		return &Problem{Cause: reword(text)}
	}
	problem := &Problem{Line: f.lineAt(fields.Get("position")), Cause: reword(kind + " Error: " + message)}
	if fields.Get("error_subtype").Str == "MISSING_ENTRY" && fields.Get("type").Str == "Table" {
		problem.Missing = fields.Get("name").Str
	}
	return problem
}
