package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/reports/postgres/postgrestest"
)

// exporter runs commands in a project, with no PG variables but its own.
type exporter struct {
	t         *testing.T
	root      string
	variables []string
}

func newExporter(t *testing.T) *exporter {
	e := &exporter{t: t, root: t.TempDir()}
	e.variables = []string{"HOME=" + t.TempDir(), "PGHOST=" + t.TempDir()} // a folder with no server's socket
	return e
}

func (e *exporter) write(name, content string) {
	path := filepath.Join(e.root, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		e.t.Fatal(err)
	}
}

// start begins a command. The function waits for it, requires an exit code and a message, and returns the output.
func (e *exporter) start(args ...string) (*os.Process, func(code int, message string) string) {
	var output strings.Builder
	command := exec.CommandContext(e.t.Context(), "tracebook", args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = e.root, e.variables, &output, &output
	if err := command.Start(); err != nil {
		e.t.Fatal(err)
	}
	return command.Process, func(code int, message string) string {
		e.t.Helper()
		err := command.Wait()
		if command.ProcessState.ExitCode() != code || !strings.Contains(output.String(), message) {
			e.t.Fatalf("%q: got %v, want the code %d and %q:\n%s", args, err, code, message, &output)
		}
		return output.String()
	}
}

func (e *exporter) run(code int, message string, args ...string) string {
	e.t.Helper()
	_, wait := e.start(args...)
	return wait(code, message)
}

func TestExportRepeatsNoArgument(t *testing.T) {
	e := newExporter(t)
	connection := "host='" + t.TempDir() + "' password=hunter2"
	for _, args := range [][]string{
		{connection},
		{"postgres", connection, connection},
		{"postgres", connection + " port=x"},
		{"postgres", "--schema", connection},
		{"postgres", "--wait", connection},
		{"postgres", "-Whunter2"},
	} {
		output := e.run(exitUsage, "tracebook: ", append([]string{"export"}, args...)...)
		if strings.Contains(output, "hunter2") {
			t.Errorf("%q printed %s", args, output)
		}
	}
	e.run(exitFailed, "nothing is published", "export", "postgres", connection)
}

func TestExportPostgres(t *testing.T) {
	database := postgrestest.New(t)
	pg, e := database.Session(), newExporter(t)
	e.variables = append(e.variables, "PGHOST="+database.Host, "PGPORT="+database.Port,
		"PGDATABASE="+database.Name, "PGUSER="+database.Name, "PGPASSWORD="+database.Password)
	log := "student_id,item_id,concept_id,correct,answered_at\n"
	for i := range 24 {
		log += fmt.Sprintf("%s,q%d,sums,%d,2026-03-01 10:%02d:00\n", []string{"007", "zelda"}[i%2], i/2, i/3%2, i)
	}
	e.write("tracebook.yaml", "tracing: {max_epochs: 1}\n")
	e.write("data/logs/a.csv", log)
	e.write("sql/Own Table.sql", "-- Everyone.\nselect student_id, [1, 2], timestamp '2026-01-02' from mastery")
	e.run(0, "", "run")
	e.run(0, "rows to the schema tracebook.", "export", "postgres")

	query := func(sql string) []string {
		return strings.Split(strings.TrimSpace(e.run(0, "", "query", "--format", "csv", sql)), "\n")[1:]
	}
	pg.Want("select md5(string_agg(concat(table_name, column_name, col_description(relation, ordinal_position::int)), '' "+
		`order by table_name collate "C", ordinal_position)) from tracebook._tracebook_tables `+
		"join information_schema.columns using (table_name) where table_schema = 'tracebook'",
		query("select md5(string_agg(concat(table_name, column_name, comment), '' order by table_name, column_index)) "+
			"from duckdb_columns where database_name = 'tracebook'")...)
	pg.Want(`select *, obj_description(tableoid) from tracebook."Own Table" order by 1`,
		"007|[1,2]|2026-01-02 00:00:00|Everyone.", "zelda|[1,2]|2026-01-02 00:00:00|Everyone.")
	pg.Want("select mastery from tracebook.mastery order by student_id",
		query("select mastery from mastery order by student_id")...)

	// Ctrl-C ends an export that waits, and frees its locks.
	const everything = "select schema_to_xml('tracebook', true, false, '')"
	before, blocker := pg.Exec(everything), database.Session()
	blocker.Exec("begin; select from tracebook.predictions for update")
	process, wait := e.start("export", "postgres")
	pg.AwaitLock("ShareLock")
	if err := process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	wait(exitFailed, "Nothing was changed")
	pg.Await("select count(*) = 0 from pg_stat_activity " +
		"where datname = current_database() and application_name = 'tracebook'")
	pg.Want(everything, before)

	// An export finishes the publication that it began, though forget deletes that meanwhile.
	_, wait = e.start("export", "postgres")
	pg.AwaitLock("ShareLock")
	e.run(0, "Removed the student", "forget", "--student", "zelda")
	blocker.Exec("commit")
	wait(0, "Exported")
	pg.Want("select count(*), count(distinct student_id) from tracebook.predictions", "24|2")

	e.write("pgpass", "*:*:*:*:"+database.Password+"\n")
	e.variables = append(e.variables, "PGPASSWORD=", "PGPASSFILE=pgpass")
	e.run(0, "Exported", "export", "postgres")
	held := pg.Exec(everything) + pg.Exec("select * from pg_stats where schemaname = 'tracebook'")
	if strings.Contains(held, "zelda") || strings.Contains(held, database.Password) || !strings.Contains(held, "007") {
		t.Error("the export holds the forgotten student or the password, or lacks the other student")
	}
	if files := filesWith(t, e.root, database.Password); !slices.Equal(files, []string{"pgpass"}) {
		t.Errorf("the password is in %q", files)
	}

	pg.Exec(`create view theirs as table tracebook."Own Table"`)
	e.write("sql/Own Table.sql", "")
	e.run(0, "", "run", "--only", "reports")
	e.run(exitSetAside, "until you change or drop view theirs", "export", "postgres")
}

func filesWith(t *testing.T, root, text string) (names []string) {
	if err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, name))
		if bytes.Contains(content, []byte(text)) {
			names = append(names, name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return names
}
