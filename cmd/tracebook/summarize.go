package main

import (
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/job"
	"tracebook/internal/pipeline"
	"tracebook/internal/store"
	"tracebook/reports"
)

func summarizeCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:    "summarize DIR",
		Hidden: true,
		Short:  "Make the tables across students from the Spark job's tables",
		Long: "Summarize is the last step of the Spark job. DIR has a folder of Parquet files for each table, and\n" +
			"the project has ingested the roster. It adds these tables to DIR:\n\n  " + strings.Join(reports.Summaries, "\n  "),
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := p.require(); err != nil {
				return err
			}
			settings, err := p.settings()
			if err != nil {
				return err
			}
			return pipeline.WithStore(command.Context(), p.root, settings, func(db *store.DB) error {
				return reports.Summarize(command.Context(), &job.Job{Root: p.root, Settings: settings, DB: db}, args[0])
			})
		},
	}
}
