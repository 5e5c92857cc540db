package main

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/pipeline/status"
	"tracebook/reports/publish"
)

func statusCommand(p *project) *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "status",
		Short: "Say whether the last run was good, and what needs attention",
		Long: `Status shows the last run, the publication, its models and warnings, and what was set
aside. It works during a run, and changes nothing.

The exit code is 1 if the last run failed or was killed, if nothing is published, if
a run is over two hours late by the setting schedule.cron, or if the publication has a
problem, such as input that was set aside. Warnings leave it at 0.`,
		Example: `  tracebook status
  tracebook -C /srv/school status --format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if format != "text" && format != "json" {
				return usageError("--format is %q; expected one of: text, json", format)
			}
			return p.status(command, format)
		},
	}
	command.Flags().StringVar(&format, "format", "text", "print as `FORMAT`: text, json")
	return command
}

func (p *project) status(command *cobra.Command, format string) error {
	timetable, err := p.timetable()
	if err != nil {
		return err
	}
	record, err := status.Read(filepath.Join(p.root, config.StatusFile))
	if err != nil {
		return err
	}
	publication, unreadable := publish.ReadSummary(filepath.Join(p.root, config.CurrentLink))
	if !p.has(config.CurrentLink) {
		unreadable = p.unpublished()
	}
	now := time.Now()
	report := status.Judge(record, publication, unreadable, timetable, now)
	if format == "json" {
		encoder := json.NewEncoder(command.OutOrStdout())
		encoder.SetIndent("", "  ")
		err = encoder.Encode(report)
	} else {
		_, err = io.WriteString(command.OutOrStdout(), report.Text(now))
	}
	if !report.IsOK { // before err, since a closed pipe would exit 0
		return errors.New("the project needs attention")
	}
	return err
}
