// Tracebook turns practice logs and written answers into SQL tables of mastery and grades.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"tracebook/internal/progress"
	"tracebook/internal/version"
	"tracebook/pipeline"
)

const (
	exitFailed   = 1
	exitUsage    = 2
	exitSetAside = 3
	exitLocked   = 75 // EX_TEMPFAIL
)

// exitError is an error with an exit code other than exitFailed.
type exitError struct {
	error
	code int
}

func usageError(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), exitUsage}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)   // a second signal kills
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error, and temporary files are removed
	signal.Ignore(syscall.SIGXFSZ) // and so is a limit on the size of files
	syscall.Umask(0o077)           // DuckDB makes its files as open as the umask allows

	root := rootCommand()
	root.SetArgs(shieldComments(os.Args[1:]))
	isParsed := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := command.ValidateFlagGroups() // cobra would, but only after this hook
		isParsed = err == nil
		return err
	}
	command, err := root.ExecuteContextC(ctx)
	if err == nil || errors.Is(err, syscall.EPIPE) { // as when piped to head
		return
	}
	if !isParsed {
		err = usageError("%w\nSee '%s --help'.", err, command.CommandPath())
	}
	for line := range strings.SplitSeq("tracebook: "+explainFullDisk(err).Error(), "\n") {
		fmt.Fprintln(os.Stderr, progress.Printable(strings.ReplaceAll(line, "\t", "  ")))
	}
	os.Exit(exitCode(err))
}

func exitCode(err error) int {
	switch exit, hasCode := errors.AsType[exitError](err); {
	case hasCode:
		return exit.code
	case errors.Is(err, pipeline.ErrLocked):
		return exitLocked
	case errors.Is(err, pipeline.ErrOutOfOrder):
		return exitUsage
	}
	return exitFailed
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "tracebook",
		Long: `Tracebook turns practice logs and written answers into SQL tables: what each student
knows, what they will get right next, and what grade each answer earns.

Exit codes:
   0  done
   1  failed; the last publication stands
   2  wrong usage or settings
   3  published with a problem: input was set aside or lacks its marks, or a query in sql/ failed
  75  another run holds the lock`,
		Example: `  tracebook demo
  tracebook -C tracebook-demo query "select * from mastery limit 5"`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	p := &project{}
	root.PersistentFlags().StringVarP(&p.root, "directory", "C", ".", "work on the project in `DIR`")
	root.AddCommand(demoCommand(p), initCommand(p), checkCommand(p), runCommand(p), queryCommand(p), modelsCommand(p),
		predictCommand(p), evaluateCommand(p), tutorCommand(p))
	root.AddCommand(scheduleCommand(p), statusCommand(p), forgetCommand(p), exportPublicationCommand(p))
	root.AddCommand(sparkCommands(p)...)
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it was just added
	help.Args = knownTopic
	return root
}

// knownTopic refuses help on a command that does not exist, which cobra would count a success.
func knownTopic(help *cobra.Command, topic []string) error {
	if _, rest, err := help.Root().Find(topic); err != nil || len(rest) > 0 {
		return fmt.Errorf("unknown help topic %q", strings.Join(topic, " "))
	}
	return nil
}

// explainFullDisk adds what to do about an error that comes from a lack of space. DuckDB's
// errors are only text, so it goes by the system's wording.
func explainFullDisk(err error) error {
	for _, cause := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG} {
		if strings.Contains(strings.ToLower(err.Error()), cause.Error()) {
			return fmt.Errorf("%w\nTracebook is out of disk space, or over a quota. The last publication is whole; "+
				"free some space and run again", err)
		}
	}
	return err
}
