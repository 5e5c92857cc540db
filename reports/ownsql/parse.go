package ownsql

import (
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"tracebook/internal/store"
	"tracebook/sql"
)

// Read returns a project's queries, each with the problem, if any, that shows without running it.
func Read(ctx context.Context, root string) ([]*File, error) {
	files := list(root)
	if len(files) == 0 {
		return nil, nil
	}
	db, err := store.Open(ctx, "", 1)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	builtIn, err := store.Rows[string](ctx, db, "reports/own_sql:built_in_views")
	if err != nil {
		return nil, err
	}
	for _, mart := range sql.Marts() {
		builtIn = append(builtIn, mart.Name)
	}
	for _, file := range files {
		if file.Problem == nil {
			file.parse(ctx, db)
		}
	}
	for _, file := range files {
		if file.Problem == nil && !file.IsBlank {
			file.Problem = file.nameProblem(files, builtIn)
		}
	}
	return files, ctx.Err()
}

func (f *File) parse(ctx context.Context, db *store.DB) {
	tree, err := store.Row[string](ctx, db, "reports/own_sql:parse", store.Params{"sql": f.Text})
	statements := gjson.Get(tree, "statements.#").Int()
	switch {
	case err != nil:
		f.Problem = &Problem{Cause: err.Error()}
	case gjson.Get(tree, "error_type").Str == "parser":
		f.Problem = &Problem{Line: f.lineAt(gjson.Get(tree, "position")), Cause: gjson.Get(tree, "error_message").Str}
	case gjson.Get(tree, "error").Bool():
		f.Problem = &Problem{Cause: "it must be one SELECT, with no CREATE or other statement; a PIVOT must list " +
			"its values with IN"}
	case statements > 1:
		f.Problem = &Problem{Cause: "it holds several statements; give each SELECT a file of its own"}
	case gjson.Get(tree, "statements.0.named_param_map.#").Int() > 0:
		f.Problem = &Problem{Cause: "it has a parameter, such as ? or $name; write the value in its place"}
	default:
		f.IsBlank = statements == 0
	}
}

// lineAt turns DuckDB's offset in bytes, if it gave one, into a line.
func (f *File) lineAt(position gjson.Result) int {
	if !position.Exists() {
		return 0
	}
	text := strings.TrimRight(f.Text, " \t\n") // an error at the end of the input is on its last line
	return 1 + strings.Count(text[:min(position.Uint(), uint64(len(text)))], "\n")
}
