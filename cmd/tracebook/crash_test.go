package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

// school is a project that the real binary works on. Each delivery adds one attempt.
type school struct {
	*testing.T
	root      string
	delivered int
}

func newSchool(t *testing.T) *school {
	t.Parallel()
	s := &school{T: t, root: t.TempDir()}
	s.deliver()
	return s
}

func (s *school) write(name, content string) {
	path := filepath.Join(s.root, name)
	jobtest.Must(s, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
}

func (s *school) deliver() {
	s.delivered++
	s.write(fmt.Sprintf("data/logs/%d.csv", s.delivered),
		fmt.Sprintf("student_id,concept_id,correct,position\nal,sums,%d,%d\n", s.delivered%2, s.delivered))
}

func (s *school) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), "tracebook", args...)
	command.Dir = s.root
	return command
}

func (s *school) find(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(s.root, pattern))
	jobtest.Must(s, err)
	return paths
}

// open opens the current publication as an analyst would.
func (s *school) open() *store.DB {
	db, err := store.Open(s.Context(), "", 1)
	jobtest.Must(s, err)
	s.Cleanup(db.Close)
	snapshot := filepath.Join(s.root, config.CurrentLink, config.SnapshotFile)
	jobtest.Must(s, db.Exec(s.Context(), "attach "+store.Literal(snapshot)+" as snapshot (read_only); use snapshot"))
	return db
}

// published counts the published attempts, on which every part of the publication must agree.
func (s *school) published() int {
	s.Helper()
	current := filepath.Join(s.root, config.CurrentLink)
	counts, err := store.Select[int](s.Context(), s.open(), `
		select count(*) from predictions union select sum(attempts)::bigint from mastery
		union select sum(rows_loaded)::bigint from source_files union select count(*) from read_parquet($parquet)`,
		store.Params{"parquet": filepath.Join(current, config.ParquetDir, "predictions.parquet")})
	report, reportErr := os.ReadFile(filepath.Join(current, config.ReportFile))
	if err = errors.Join(err, reportErr); err != nil || len(counts) != 1 || !strings.Contains(string(report), "</html>") {
		s.Fatalf("the publication is not whole: counts %v, %v", counts, err)
	}
	return counts[0]
}

// complete requires that a run publishes every delivery and leaves nothing behind.
func (s *school) complete() {
	s.Helper()
	if output, err := s.command("run").CombinedOutput(); err != nil {
		s.Fatalf("%v\n%s", err, output)
	}
	if got := s.published(); got != s.delivered {
		s.Errorf("published %d attempts of %d", got, s.delivered)
	}
	for _, pattern := range []string{"published/*.draft", "published/.*", ".tracebook/*.tmp", ".tracebook/*.wal"} {
		if left := s.find(pattern); len(left) > 0 {
			s.Errorf("left behind: %v", left)
		}
	}
}

// kill sends SIGKILL to a run once it has logged a line and then made a file.
func (s *school) kill(line, file string) {
	command := s.command("run")
	log, err := command.StderrPipe()
	jobtest.Must(s, errors.Join(err, command.Start()))
	for lines := bufio.NewScanner(log); line != "" && lines.Scan() && !strings.HasPrefix(lines.Text(), line); {
	}
	running, ended := context.WithCancel(s.Context())
	go func() {
		_ = command.Wait() // it is killed, unless it was quicker
		ended()
	}()
	for len(s.find(file)) == 0 && running.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	_ = command.Process.Kill()
	<-running.Done()
}

func TestKilledRunsLoseNothing(t *testing.T) {
	s := newSchool(t)
	s.kill("", config.StoreFile+"*")
	s.complete()
	for _, point := range [][2]string{
		{"", config.StoreFile + ".wal"},
		{"ingest: done", "."},
		{"features: done", "."},
		{"train: done", "."},
		{"score: done", "published/*.draft/parquet/mastery.parquet"},
		{"reports: done", "."},
	} {
		before := s.published()
		s.deliver()
		s.kill(point[0], point[1])
		if got := s.published(); got != before && got != s.delivered {
			t.Errorf("killed at %q: %d attempts are published, not %d or %d", point, got, before, s.delivered)
		}
	}
	s.write(config.StoreFile+".tmp/duckdb_temp_storage_DEFAULT-0.tmp", "spilled")
	s.write("published/.current123/tmp.symlink", "")
	s.deliver()
	s.complete()
}

// runOutOfSpace runs with a limit on the size of a file, which fails a write as a full disk does.
func (s *school) runOutOfSpace(kilobytes int) {
	s.Helper()
	command := exec.CommandContext(s.Context(), "sh", "-c", fmt.Sprintf("ulimit -f %d && exec tracebook run", 2*kilobytes))
	command.Dir = s.root
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(output), "out of disk space") {
		s.Errorf("with %d kB: %v\n%s", kilobytes, command.ProcessState, output)
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	s := newSchool(t)
	s.runOutOfSpace(4) // the new store is cut short
	s.complete()
	s.deliver()
	for _, kilobytes := range []int{0, 8, 1000} { // the ledger, a stage, the snapshot
		s.runOutOfSpace(kilobytes)
		if got := s.published(); got != 1 {
			t.Errorf("with %d kB: %d attempts are published, not 1", kilobytes, got)
		}
	}
	s.complete()
}

func TestReaderBlocksNothingAndOutlivesPruning(t *testing.T) {
	s := newSchool(t)
	s.write(config.SettingsFile, "keep: {publications: 1}")
	s.complete()
	reader := s.open()
	s.deliver()
	s.complete()
	if kept := s.find("published/*-run*"); len(kept) != 1 {
		t.Errorf("kept %v", kept)
	}
	if got, err := store.SelectOne[int](t.Context(), reader,
		"select sum(attempt_number)::bigint from predictions"); got != 1 || err != nil {
		t.Errorf("the reader sees %d, %v", got, err)
	}
}
