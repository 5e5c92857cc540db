package ownsql

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/reports/marts"
)

// withOwnSQL publishes a draft that has one table, pupils, and the files' tables.
func withOwnSQL(t *testing.T, files map[string]string) (j *job.Job, failed int) {
	j = jobtest.New(t)
	j.Settings.Threads = 2
	draft := filepath.Join(j.Root, "year=7 [draft]")
	jobtest.Must(t, errors.Join(os.MkdirAll(filepath.Join(draft, config.ParquetDir), 0o700),
		os.Mkdir(filepath.Join(j.Root, config.SQLDir), 0o700)))
	for name, text := range files {
		jobtest.Must(t, os.WriteFile(filepath.Join(j.Root, config.SQLDir, name),
			[]byte(strings.ReplaceAll(text, "ROOT", j.Root)), 0o600))
	}
	jobtest.Must(t, marts.Attach(t.Context(), j.DB, draft))
	jobtest.Must(t, j.DB.Exec(t.Context(),
		"set memory_limit = '200MiB'; create table snapshot.pupils as select 'o''hara' as id, 1 as mastery"))
	_, failed, err := WriteTables(t.Context(), j, draft)
	jobtest.Must(t, err)
	return j, failed
}

func TestOwnSQLFailsAlone(t *testing.T) {
	cases := map[string]struct{ text, want string }{
		"ring_a.sql": {"from ring_b", "line 1: it reads the table of sql/ring_b.sql"},
		"ring_b.sql": {
			"\nfrom ring_a", "line 2: tables cannot read each other in a cycle: ring_a reads ring_b reads ring_a",
		},
		"twin.sql":           {"select 1", "sql/Twin.SQL names the same table"},
		"Twin.SQL":           {"select 2", "sql/twin.sql names the same table"},
		"GRADES.sql":         {"select 1", "a built-in table"},
		"duckdb_columns.sql": {"select 1", "a built-in table"},
		"new\nline.sql":      {"select 1", "control character"},
		"delete.sql":         {"delete from pupils", "must be one SELECT"},
		"two.sql":            {"select 1; select 2", "several statements"},
		"copy.sql":           {"copy pupils to 'ROOT/out.csv'", "must be one SELECT"},
		"working.sql":        {"from attempts", "attempts does not exist"},
		"store.sql":          {"from read_blob('ROOT/store.duckdb')", "Permission Error"},
		"profile.sql": {
			"from enable_profiling(save_location = 'ROOT/out.json')", "configuration has been locked",
		},
		"log.sql": {
			"from enable_logging(storage = 'file', storage_path = 'ROOT/log')", "configuration has been locked",
		},
		"parameter.sql": {"select $x", "it has a parameter"},
		"date.sql": {
			"select strptime(id, '%Y') from pupils", "Invalid Input Error ('tracebook query' shows",
		},
		"assertion.sql": {
			"select error('no class for ' || id) from pupils", "Invalid Input Error ('tracebook query' shows",
		},
		"pattern.sql": {
			"select regexp_matches('', id || '(') from pupils", "Invalid Input Error ('tracebook query' shows",
		},
		strings.Repeat("n", 250) + ".sql": {"select 1", "too long"},
		"latin.sql":                       {"select 1\n-- caf\xe9", "line 2: it is not UTF-8"},
		"unfinished.sql":                  {"select 1\nfrom (\n\n", "line 2: syntax error"},
		"cast.sql": {
			"select 1,\n\n  id::integer\nfrom pupils", "line 3: Conversion Error: Could not convert string … to INT32",
		},
		"hungry.sql": {"select list(range) from range(1000000000)", "more memory than memory_limit"},
		"huge.sql":   {"select (mastery::hugeint << 100) as n from pupils", "out of range"},
	}
	files := map[string]string{"zz_sound.sql": "from pupils"}
	for name, c := range cases {
		files[name] = c.text
	}
	j, failed := withOwnSQL(t, files)
	warnings := jobtest.Select[string](t, j, "select warning from run_warnings")
	if failed != len(cases) || len(warnings) != failed {
		t.Errorf("%d files failed, with %d warnings; want %d", failed, len(warnings), len(cases))
	}
	for name, c := range cases {
		_, rest, _ := strings.Cut(strings.Join(warnings, "\n"), "published. sql/"+strings.ReplaceAll(name, "\n", `\n`))
		if got, _, _ := strings.Cut(rest, "\n"); !strings.Contains(got, c.want) || strings.Contains(got, "'hara") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	const tables = "select string_agg(table_name || estimated_size, ' ' order by table_name) from duckdb_tables " +
		"where database_name = 'snapshot'"
	if got := jobtest.Select[string](t, j, tables)[0]; got != "pupils1 zz_sound1" {
		t.Errorf("the snapshot holds %s", got)
	}
}

func TestRunawayQueryIsStopped(t *testing.T) {
	defer func(limit time.Duration) { timeLimit = limit }(timeLimit)
	timeLimit = 300 * time.Millisecond
	j, _ := withOwnSQL(t, map[string]string{"endless.sql": "select max(hash(range)) from range(1000000000000000)"})
	if got := jobtest.Select[string](t, j, "select warning from run_warnings"); len(got) != 1 ||
		!strings.Contains(got[0], "time limit") {
		t.Errorf("got %q", got)
	}
}

func TestOwnSQLIsReadAsSavedAndMadePlain(t *testing.T) {
	_, example, _ := strings.Cut(Example, "\n/*")
	example, _, _ = strings.Cut(example, "*/")
	j, failed := withOwnSQL(t, map[string]string{
		"windows.sql": "\ufeff\r\n-- Saved on Windows.\r\nselect 1 as n;\r\n-- the end",
		"wide.sql":    "\xff\xfef\x00r\x00o\x00m\x00 \x00p\x00u\x00p\x00i\x00l\x00s\x00",
		"block.sql":   "/*\n * In a block.\n */ summarize pupils",
		"example.sql": strings.Replace(example, "from mastery", "from (select id as concept_id, mastery from pupils)", 1),
		"types.sql": `select 1::tinyint a, sum(1) b, 0.5 c, [1] d, {k: 1} e, 'x'::enum('x') f, interval 1 day g, uuid() h, null i,
			1::variant j, now() k, '2026-01-02'::timestamp_ns l, current_date m, time '10:00' n, 'x'::blob o, 1 a`,
	})
	if failed > 0 {
		t.Fatal(jobtest.Select[string](t, j, "select warning from run_warnings"))
	}
	for query, want := range map[string]string{
		"select string_agg(comment, ' ' order by table_name) from duckdb_tables where database_name = 'snapshot' " +
			"and comment <> ''": "In a block. One row per concept: how well it is known. Saved on Windows.",
		"select id from snapshot.wide":      "o'hara",
		"select d || e from snapshot.types": `[1]{"k":1}`,
		"select string_agg(column_type, ' ') from (describe snapshot.types)": "INTEGER BIGINT DOUBLE " +
			strings.Repeat("VARCHAR ", 7) +
			"TIMESTAMP WITH TIME ZONE TIMESTAMP DATE VARCHAR VARCHAR INTEGER",
	} {
		if got := jobtest.Select[string](t, j, query)[0]; got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
}
