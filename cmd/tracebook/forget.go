package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/pipeline"
	"tracebook/pipeline/forget"
)

func forgetCommand(p *project) *cobra.Command {
	var student, file, setAside string
	var runID int
	command := &cobra.Command{
		Use:   "forget",
		Short: "Erase a student, or take back a delivery",
		Long: `Forget removes a student's data, or the facts that one file brought, and keeps them out
if they are sent again. It retrains the models that learned from them, publishes anew,
removes the earlier publications and rewrites the store. This cannot be undone.

It changes nothing under data/, and says which files there still name the student.
If it is cut short, the next forget or run finishes it.

With --set-aside it removes no facts. It only stops reporting the rows that a file never
loaded before it was replaced or removed, and deletes the copy that was kept of it.`,
		Example: `  tracebook forget --student 007
  tracebook forget --file data/logs/week3.csv
  tracebook forget --set-aside data/logs/today.csv`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			id := ingest.StudentID(student)
			if command.Flags().Changed("student") && id == "" {
				return usageError("--student is %q; expected a student's id", student)
			}
			if command.Flags().Changed("run") && runID < 1 {
				return usageError("--run is %d; expected a run_id", runID)
			}
			var lines []string // told once the removal is committed, whatever follows
			plan := pipeline.Forgetting(nil, func(ctx context.Context, j *job.Job) (err error) {
				lines, err = forgetStudent(ctx, j, id)
				return err
			})
			if command.Flags().Changed("set-aside") {
				lost := forget.SetAside(projectPath(p.root, setAside))
				plan = pipeline.Forgetting(lost.Check, func(ctx context.Context, j *job.Job) error {
					versions, err := lost.GiveUp(ctx, j)
					if err == nil {
						lines = []string{fmt.Sprintf("Gave up what was set aside from %d version(s) of %s.", versions, lost)}
					}
					return err
				})
			} else if id == "" {
				version := forget.Version{Path: projectPath(p.root, file), RunID: runID}
				plan = pipeline.Forgetting(version.Check, func(ctx context.Context, j *job.Job) (err error) {
					lines, err = forgetFile(ctx, j, version)
					return err
				})
			}
			_, err := p.runPipeline(command, plan)
			_ = printLines(command.OutOrStdout(), lines) // the exit code tells of the forget
			switch {
			case errors.Is(err, forget.ErrNoDelivery):
				return exitError{err, exitUsage}
			case err != nil && len(lines) > 0:
				return fmt.Errorf("%w\nThe forget is not finished: "+
					"the data may remain on disk until the next forget or run succeeds", err)
			}
			return err
		},
	}
	command.Flags().StringVar(&student, "student", "", "erase the student with this `ID`")
	command.Flags().StringVar(&file, "file", "", "take back the file at `PATH`, as source_files names it")
	command.Flags().IntVar(&runID, "run", 0,
		"of a file that was overwritten, take back the version that run `N` read (default the last)")
	command.Flags().StringVar(&setAside, "set-aside", "",
		"give up the rows that were set aside from the replaced or removed file at `PATH`")
	command.MarkFlagsMutuallyExclusive("student", "file", "set-aside")
	command.MarkFlagsMutuallyExclusive("student", "run", "set-aside")
	command.MarkFlagsOneRequired("student", "file", "set-aside")
	return command
}

func forgetStudent(ctx context.Context, j *job.Job, id string) ([]string, error) {
	e, err := forget.Student(ctx, j, id)
	if err != nil {
		return nil, err
	}
	lines := []string{fmt.Sprintf("Removed the student, with %d attempt(s) and %d answer(s). They stay out if sent again.",
		e.Attempts, e.Answers)}
	if e.Attempts+e.Answers == 0 && !e.IsOnRoster && len(e.ImportedTasks) == 0 {
		lines[0] = "The store holds no student with this id; letter case and leading zeros count. " +
			"The id stays out if it is ever sent."
	}
	for _, task := range e.ImportedTasks {
		lines = append(lines, fmt.Sprintf("An imported %s model had learned from them, and is deleted. "+
			"Delete the file that it came from.", task))
	}
	for _, path := range e.DeletedCopies {
		lines = append(lines, "The copy of "+path+", which was set aside, could not be cleared of them and is deleted.")
	}
	for _, m := range e.Mentions {
		if len(m.Lines) > 0 {
			lines = append(lines, fmt.Sprintf("%s still has %d row(s) of theirs, from line %d.",
				m.Path, len(m.Lines), m.Lines[0]))
		}
		if m.IsUnread {
			lines = append(lines, m.Path+" could not be searched in full.")
		}
	}
	if len(e.Mentions) == 0 {
		return append(lines, "No input file has a row of theirs."), nil
	}
	return append(lines, "Input files are left as they are."), nil
}

func forgetFile(ctx context.Context, j *job.Job, version forget.Version) ([]string, error) {
	w, err := forget.File(ctx, j, version)
	if err != nil {
		return nil, err
	}
	if w.WasEmpty {
		return []string{version.Path + " has no facts in the store: it brought none, or was taken back before."}, nil
	}
	lines := []string{fmt.Sprintf("Took back %s: %d %s removed, and its corrections undone.",
		version.Path, w.Removed, w.Facts)}
	for _, other := range w.Copies {
		lines = append(lines, fmt.Sprintf("%s brought the same bytes, so its facts stay until you take it back too, "+
			"with --file %[1]q --run %d.", other.Path, other.RunID))
	}
	for _, other := range w.Unreadable {
		lines = append(lines, other+" is gone or has changed, so what it only repeated of this file went too. "+
			"To restore that, export it again.")
	}
	return lines, nil
}

// projectPath accepts a path from the project folder, from the working folder, or from the root.
func projectPath(root, written string) string {
	path := filepath.Clean(written)
	if strings.HasPrefix(path, config.DataDir+"/") {
		return path
	}
	absolute, err := filepath.Abs(path)
	root, rootErr := filepath.Abs(root)
	if within, isInside := strings.CutPrefix(absolute, root+"/"); isInside && err == nil && rootErr == nil {
		return within
	}
	return path
}
