package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"tracebook/features/answers"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/reports/marts"
	"tracebook/sql"
)

// sparkCommands are the steps of the Spark job that a run lacks.
func sparkCommands(p *project) []*cobra.Command {
	step := func(command *cobra.Command, work func(j *job.Job, args []string) error) *cobra.Command {
		command.Hidden = true
		command.RunE = func(command *cobra.Command, args []string) error {
			settings, err := p.requireSettings()
			if err != nil {
				return err
			}
			return pipeline.WithStore(command.Context(), p.root, settings, func(db *store.DB) error {
				return work(&job.Job{Root: p.root, Settings: settings, DB: db}, args)
			})
		}
		return command
	}
	leading := &cobra.Command{
		Use:   "leading-questions",
		Short: "List, as JSON, the questions whose answers every partition needs",
		Args:  cobra.NoArgs,
	}
	summarize := &cobra.Command{
		Use:   "summarize DIR TABLE FILE",
		Short: "Write, as Parquet, one summary of the Spark job's tables",
		Long:  "DIR has a folder of Parquet files for each table that the summary reads.",
		Args:  cobra.ExactArgs(3),
	}
	marked := &cobra.Command{
		Use:   "marked-answers FILE",
		Short: "Write, as Parquet, the marked answers that count towards mastery",
		Args:  cobra.ExactArgs(1),
	}
	return []*cobra.Command{
		{Use: "table-tags", Short: "List, as JSON, the tags of each published table", Hidden: true, RunE: printTags},
		{Use: "summary-rounds", Short: "List, as JSON, the summaries and what each reads", Hidden: true, RunE: printRounds},
		{
			Use: "train-for-export", Short: "Read the data, and train only what 'models export' writes",
			Args: cobra.NoArgs, Hidden: true,
			RunE: func(command *cobra.Command, _ []string) error { return p.run(command, pipeline.Exporting()) },
		},
		step(marked, func(j *job.Job, args []string) error {
			return j.DB.ToParquet(marked.Context(), "marked_answers", args[0])
		}),
		step(leading, func(j *job.Job, _ []string) error {
			_, questions, err := answers.Script(leading.Context(), j.DB)
			if err != nil {
				return err
			}
			return json.NewEncoder(leading.OutOrStdout()).Encode(append([]string{}, questions...))
		}),
		step(summarize, func(j *job.Job, args []string) error {
			return marts.Summarize(summarize.Context(), j, args[0], args[1], args[2])
		}),
	}
}

func printTags(command *cobra.Command, _ []string) error {
	tags := map[string][]string{}
	for _, mart := range sql.Marts() {
		tags[mart.Name] = append([]string{}, mart.Tags...)
	}
	return json.NewEncoder(command.OutOrStdout()).Encode(tags)
}

func printRounds(command *cobra.Command, _ []string) error {
	var rounds []map[string][]string
	for _, round := range marts.SummaryRounds() {
		reads := map[string][]string{}
		for _, mart := range round {
			reads[mart.Name] = append([]string{}, mart.Reads...)
		}
		rounds = append(rounds, reads)
	}
	return json.NewEncoder(command.OutOrStdout()).Encode(rounds)
}
