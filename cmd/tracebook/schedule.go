package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/internal/timetable"
	"tracebook/pipeline/schedule"
)

func scheduleCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "schedule",
		Short: "Stay up and run the nightly job on its schedule",
		Long: `Schedule runs the job at each time of the setting schedule.cron (default "0 2 * * *"),
in the setting timezone. With schedule.retrain_cron, only those times retrain.

Each time gets one run, through clock changes too. If the latest time has had none, as on
the first start or after downtime, one run starts at once. A failed run is not repeated
before the next time. SIGTERM or Ctrl-C stops the scheduler and its run cleanly.`,
		Example: `  tracebook -C /srv/school schedule`,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return p.schedule(command) },
	}
}

func (p *project) timetable() (timetable.Timetable, error) {
	settings, err := p.requireSettings()
	if err != nil {
		return timetable.Timetable{}, err
	}
	return timetable.New(settings.Schedule.Cron, settings.Schedule.RetrainCron, settings.Timezone)
}

func (p *project) schedule(command *cobra.Command) error {
	timetable, err := p.timetable()
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(p.root, config.PrivateDir), 0o700); err != nil {
		return err
	}
	scheduler := schedule.Scheduler{
		Timetable:  timetable,
		LedgerPath: filepath.Join(p.root, config.ScheduleFile),
		Job:        func(ctx context.Context, retrains bool) error { return p.runApart(ctx, command, program, retrains) },
		Note:       progress.New(command.ErrOrStderr()).Note,
		Now:        time.Now,
		After:      time.After,
	}
	if err = scheduler.Run(command.Context()); errors.Is(err, schedule.ErrTaken) {
		return exitError{err, exitLocked}
	}
	return err
}

// runApart gives a run a process of its own. A panic on any goroutine, a crash in DuckDB or a kill
// for memory then ends only that night, and the scheduler holds no memory by day.
func (p *project) runApart(ctx context.Context, command *cobra.Command, program string, retrains bool) error {
	run := exec.CommandContext(ctx, program, "--directory="+p.root, "run")
	if !retrains {
		run.Args = append(run.Args, "--no-train")
	}
	run.Stdout, run.Stderr = command.OutOrStdout(), command.ErrOrStderr()
	// Outside the terminal's group, Ctrl-C reaches the run once. A second signal would kill it.
	run.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	run.Cancel = func() error { return run.Process.Signal(syscall.SIGTERM) }
	run.WaitDelay = time.Minute
	err := run.Run()
	switch run.ProcessState.ExitCode() {
	case 0, exitSetAside:
		return nil
	case exitLocked:
		return schedule.ErrBusy
	}
	return err
}
