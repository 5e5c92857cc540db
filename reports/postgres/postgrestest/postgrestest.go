// Package postgrestest gives a test a PostgreSQL database of its own.
package postgrestest

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Variable names the tests' server, as a superuser's connection string. The tests reach for no other.
const Variable = "TRACEBOOK_TEST_POSTGRES"

// Database is owned by a user with a password and no special rights. Both go when the test ends.
type Database struct {
	Host, Port     string
	Name, Password string // the name is also the owner's
	t              *testing.T
	server         *pgx.ConnConfig
}

// New skips the test if no server is named. Options are those of CREATE DATABASE.
func New(t *testing.T, options ...string) *Database {
	t.Helper()
	if os.Getenv(Variable) == "" {
		t.Skipf("%s names no server; .ci/postgres starts one", Variable)
	}
	server, err := pgx.ParseConfig(os.Getenv(Variable))
	if err != nil {
		t.Fatal(err)
	}
	d := &Database{
		Host: server.Host, Port: fmt.Sprint(server.Port), t: t, server: server,
		Name: "tracebook_test_" + strings.ToLower(rand.Text()), Password: rand.Text(),
	}
	admin := d.open(server)
	admin.Exec(fmt.Sprintf("create role %s login password '%s'; create role %[1]s_analyst", d.Name, d.Password))
	admin.Exec(fmt.Sprintf("create database %s owner %[1]s %s", d.Name, strings.Join(options, " ")))
	t.Cleanup(func() {
		admin.Exec("drop database " + d.Name + " with (force)")
		admin.Exec(fmt.Sprintf("drop role %s, %[1]s_analyst", d.Name))
	})
	return d
}

// Connection is the owner's connection string.
func (d *Database) Connection() string {
	return fmt.Sprintf("host='%s' port=%s dbname=%s user=%[3]s password=%s", d.Host, d.Port, d.Name, d.Password)
}

// Analyst names a role that has no rights yet.
func (d *Database) Analyst() string { return d.Name + "_analyst" }

// Session is a superuser's connection to the database. Its methods fail the test on an error.
type Session struct {
	Conn *pgx.Conn
	t    *testing.T
}

// Session opens one.
func (d *Database) Session() Session {
	config := d.server.Copy()
	config.Database = d.Name
	return d.open(config)
}

func (d *Database) open(config *pgx.ConnConfig) Session {
	d.t.Helper()
	conn, err := pgx.ConnectConfig(d.t.Context(), config)
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return Session{conn, d.t}
}

// Exec runs statements, and returns the last one's rows as psql -At would print them, but with NULL for null.
func (s Session) Exec(statements string) string {
	s.t.Helper()
	results, err := s.Conn.PgConn().Exec(context.Background(), statements).ReadAll()
	if err != nil {
		s.t.Fatalf("%s: %v", statements, err)
	}
	var lines []string
	for _, row := range results[len(results)-1].Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = string(cell); cell == nil {
				cells[i] = "NULL"
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}

// Want requires a query's rows, one for each line.
func (s Session) Want(query string, lines ...string) {
	s.t.Helper()
	if got, want := s.Exec(query), strings.Join(lines, "\n"); got != want {
		s.t.Errorf("%s\ngot:\n%s\nwant:\n%s", query, got, want)
	}
}

// AwaitLock returns once a session of this database waits for a lock in that mode, such as ShareLock.
func (s Session) AwaitLock(mode string) {
	s.t.Helper()
	s.Await("select exists (select from pg_locks join pg_stat_activity using (pid) " +
		"where datname = current_database() and not granted and mode = '" + mode + "')")
}

// Await returns once a query gives true.
func (s Session) Await(query string) {
	s.t.Helper()
	for range 6000 {
		if s.Exec(query) == "t" {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	s.t.Fatalf("never true: %s", query)
}
