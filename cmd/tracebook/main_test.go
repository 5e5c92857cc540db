package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/testscript"

	"tracebook/internal/config"
	"tracebook/internal/pretrained"
	"tracebook/internal/store"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tracebook": main})
}

func TestCommands(t *testing.T) {
	fetched, _ := pretrained.CacheFolder() // a script has a cache of its own, which is empty
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("NEWLINE", "\n")
			env.Setenv("FETCHED", fetched)
			return nil
		},
		Condition: func(name string) (bool, error) {
			_, err := os.Stat(fetched)
			return name == "fetched" && err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "holdlock": holdLock, "alterstore": alterStore, "mode": mode, "await": await,
		},
	})
}

// exits CODE ARGS... runs tracebook and requires that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("tracebook", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// holdlock takes the project's lock until the script ends.
func holdLock(ts *testscript.TestScript, _ bool, _ []string) {
	lock := flock.New(ts.MkAbs(config.LockFile))
	ts.Check(lock.Lock())
	ts.Defer(func() { lock.Close() })
}

// alterstore SQL changes the working database, to stage an accident.
func alterStore(ts *testscript.TestScript, _ bool, args []string) {
	db, err := store.Open(context.Background(), ts.MkAbs(config.StoreFile), 0)
	ts.Check(err)
	defer db.Close()
	ts.Check(db.Exec(context.Background(), args[0]))
}

// mode PERMISSIONS PATHS... requires those permissions of each path.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range args[1:] {
		info, err := os.Stat(ts.MkAbs(path))
		ts.Check(err)
		if got := info.Mode().Perm().String(); got != args[0] {
			ts.Fatalf("%s has mode %s, want %s", path, got, args[0])
		}
	}
}

// await FILE TEXT waits for a background command to write the text to the file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 2400 {
		if content, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(content), args[1]) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	ts.Fatalf("%s never held %s", args[0], args[1])
}
