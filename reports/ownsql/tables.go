package ownsql

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/reports/marts"
)

// tables adds the tables of the project's own SQL to a draft whose marts are made.
type tables struct {
	*job.Job
	folder      string
	files       []*File
	inputs      inputs
	isMade      map[*File]bool
	memoryBytes uint64 // of the working database
}

// WriteTables runs the files, and returns how many there are and how many failed. Each of those leaves a warning, and
// no table.
func WriteTables(ctx context.Context, j *job.Job, folder string) (files, failed int, err error) {
	o := tables{Job: j, folder: folder, isMade: map[*File]bool{}}
	o.files, err = Read(ctx, j.Root)
	if o.files = slices.DeleteFunc(o.files, func(f *File) bool { return f.IsBlank }); err != nil || len(o.files) == 0 {
		return 0, 0, err
	}
	if o.memoryBytes, err = j.DB.MemoryLimit(ctx); err != nil {
		return 0, 0, err
	}
	lent := filepath.Join(folder, "inputs")
	defer func() { err = errors.Join(err, os.RemoveAll(lent)) }()
	if o.inputs, err = writeInputs(ctx, j.DB, lent); err != nil {
		return 0, 0, fmt.Errorf("reading data/tables: %w", err)
	}
	for i, file := range o.files {
		if err := o.make(ctx, file, nil); err != nil {
			return 0, 0, fmt.Errorf("%s: %w", file.Path, err)
		}
		if file.Problem != nil {
			failed++
			if err := o.Warn(ctx, "A table was not published. "+file.Complaint()); err != nil {
				return 0, 0, err
			}
		}
		o.Progress.Advance("running your SQL", i+1, len(o.files))
	}
	return len(o.files), failed, nil
}

// make publishes a file's table, or sets its Problem. It learns which other files to make first
// from the tables that DuckDB misses, so no alias or CTE is mistaken for one.
func (o tables) make(ctx context.Context, file *File, waiting []*File) error {
	waiting = append(waiting, file)
	for file.Problem == nil && !o.isMade[file] {
		err := o.publish(ctx, file)
		problem, isProblem := errors.AsType[*Problem](err)
		if !isProblem {
			o.isMade[file] = err == nil
			return err
		}
		i := slices.IndexFunc(o.files, func(f *File) bool { return f.Makes(problem.Missing) })
		if i < 0 || o.isMade[o.files[i]] {
			file.Problem = problem
			return nil
		}
		needed := o.files[i]
		if start := slices.Index(waiting, needed); start >= 0 {
			problem.Cause = "tables cannot read each other in a cycle: "
			for _, f := range waiting[start:] {
				problem.Cause += f.Table + " reads "
			}
			problem.Cause += needed.Table
			file.Problem = problem
			return nil
		}
		if err := o.make(ctx, needed, waiting); err != nil {
			return err
		}
		if needed.Problem != nil {
			file.Problem = &Problem{Line: problem.Line, Cause: "it reads the table of " + needed.Path + ", which failed"}
		}
	}
	return nil
}

func (o tables) publish(ctx context.Context, file *File) error {
	scratch := filepath.Join(o.folder, "scratch") // in the draft, so that the next run clears it after a kill
	if err := os.Mkdir(scratch, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	result, err := o.run(ctx, file, scratch)
	if err != nil {
		return err
	}
	parquet := filepath.Join(o.folder, config.ParquetDir, file.Table+".parquet")
	err = o.DB.Transaction(ctx, func() error {
		if err := o.load(ctx, file, result); err != nil {
			return err
		}
		return os.Rename(result, parquet)
	})
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	_ = os.Remove(parquet) // it is there only if the commit failed
	return &Problem{Cause: "its rows could not be stored: " + err.Error()}
}

// run lends the snapshot, and most of the working database's memory, to a sandbox.
func (o tables) run(ctx context.Context, file *File, scratch string) (parquet string, err error) {
	if err := marts.Detach(ctx, o.DB); err != nil {
		return "", err
	}
	kept := o.memoryBytes / 4
	if err = o.DB.SetMemoryLimit(ctx, kept); err != nil {
		err = &Problem{Cause: "memory_limit leaves no room to run it"}
	} else {
		parquet, err = Sandbox{
			Snapshot: filepath.Join(o.folder, config.SnapshotFile), Scratch: scratch,
			Threads: o.Settings.Threads, MemoryBytes: o.memoryBytes - kept, TimeLimit: timeLimit,
			inputs: o.inputs.seenBy(file, o.files),
		}.Run(ctx, file)
	}
	ctx = context.WithoutCancel(ctx)
	if err := errors.Join(o.DB.SetMemoryLimit(ctx, o.memoryBytes), marts.Attach(ctx, o.DB, o.folder)); err != nil {
		return "", err
	}
	return parquet, err
}

func (o tables) load(ctx context.Context, file *File, parquet string) error {
	table := "snapshot.main." + store.Identifier(file.Table)
	err := o.DB.Exec(ctx, "create table "+table+" as from read_parquet($path, hive_partitioning = false)",
		store.Params{"path": store.WithoutGlob(parquet)})
	if err != nil {
		return err
	}
	columns, err := store.Select[string](ctx, o.DB, "select column_name from (describe "+table+")")
	if err != nil {
		return err
	}
	description, described := file.Documentation()
	maps.DeleteFunc(described, func(name, _ string) bool {
		return !slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
	})
	return marts.Describe(ctx, o.DB, table, description, described)
}
