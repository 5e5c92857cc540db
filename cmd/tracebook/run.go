package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/pipeline"
)

func runCommand(p *project) *cobra.Command {
	var options pipeline.Options
	stages := strings.Join(pipeline.Stages, ", ")
	command := &cobra.Command{
		Use:   "run",
		Short: "Run the nightly job: read the data, train, score and publish",
		Long: `Run reads the files under data/, trains the models, scores every attempt and answer,
and publishes the tables and a report in published/current/.

A run that fails or is stopped leaves the last publication as it was. A bad row is set
aside in the table rejected_rows while the rest loads, and the exit code is then 3.
So it is for any other problem in the table run_health, such as a failed query in sql/.`,
		Example: `  tracebook run
  tracebook -C /srv/school run --no-train
  tracebook run --regrade
  tracebook run --only reports`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("only") && !slices.Contains(pipeline.Stages, options.Only) {
				return usageError("--only is %q; expected one of: %s", options.Only, stages)
			}
			return p.run(command, pipeline.Nightly(options))
		},
	}
	command.Flags().BoolVar(&options.NoTrain, "no-train", false, "score with the models in use")
	command.Flags().StringVar(&options.Only, "only", "", "run one `STAGE`: "+stages)
	command.Flags().BoolVar(&options.Regrade, "regrade", false,
		"grade every answer anew, though nothing about it has changed")
	command.MarkFlagsMutuallyExclusive("regrade", "only")
	command.MarkFlagsMutuallyExclusive("no-train", "only")
	return command
}

func (p *project) run(command *cobra.Command, plan pipeline.Plan) error {
	outcome, err := p.runPipeline(command, plan)
	if err != nil {
		return err
	}
	return verdict(outcome)
}

func (p *project) runPipeline(command *cobra.Command, plan pipeline.Plan) (outcome pipeline.Outcome, err error) {
	settings, err := p.requireSettings()
	if err != nil {
		return outcome, err
	}
	report := progress.New(command.ErrOrStderr())
	defer report.Close()
	if outcome, err = pipeline.Run(command.Context(), p.root, settings, plan, report); err == nil && outcome.IsPublished {
		fmt.Fprintln(command.OutOrStdout(), "Published", filepath.Join(p.root, config.CurrentLink))
	}
	return outcome, err
}

// verdict is nil if the publication can be trusted or, where there is none, if all the input was loaded.
func verdict(outcome pipeline.Outcome) error {
	switch {
	case len(outcome.Problems) > 0:
		return exitError{errors.New(strings.Join(outcome.Problems, "\n")), exitSetAside}
	case outcome.FilesSetAside+outcome.RowsRejected > 0:
		return exitError{fmt.Errorf("set aside %d file(s) and %d row(s); the tables source_files and rejected_rows will "+
			"say why once they are published", outcome.FilesSetAside, outcome.RowsRejected), exitSetAside}
	}
	return nil
}
