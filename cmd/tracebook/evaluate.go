package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/models/tracing/architectures"
	"tracebook/pipeline"
	"tracebook/reports/html"
	"tracebook/sql"
	"tracebook/train/evaluate"
)

func evaluateCommand(p *project) *cobra.Command {
	command := &cobra.Command{
		Use:   "evaluate",
		Short: "Compare models and settings on your data, as tables and plots",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError("say what to evaluate: tracebook evaluate tracing, or tracebook evaluate grading")
		},
	}
	command.AddCommand(evaluateTracingCommand(p), evaluateGradingCommand(p))
	return command
}

func evaluateTracingCommand(p *project) *cobra.Command {
	var experiment evaluate.Tracing
	var splitFile string
	command := &cobra.Command{
		Use:   "tracing",
		Short: "Compare the tracing models by cross-validation over students",
		Long: `Evaluate tracing splits the students into folds. In each round, every model is trained
afresh without one fold, and predicts that fold's attempts. The figures are printed, and
published as tables and as plots in published/current/evaluation.html. The table
evaluation_predictions has each model's prediction for each tested attempt.

To divide the students yourself, give --split a CSV file with the column student_id and
either fold (a whole number) or split (train, validation or test).

It reads data/ and publishes as 'run --no-train' does, so the models in use stay as they
are. A project that has none yet gets its first.`,
		Example: `  tracebook evaluate tracing
  tracebook evaluate tracing --split folds.csv
  tracebook evaluate tracing --models ckt,ckt-plus --rounds 1 --student 007`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			testable := experiment.Folds
			if command.Flags().Changed("split") {
				if command.Flags().Changed("folds") {
					return usageError("expected either --folds or --split, whose file gives the folds")
				}
				split, err := evaluate.ReadSplit(splitFile)
				if err != nil {
					return err
				}
				// A split is two folds, of which only one can be tested.
				testable = len(split.Folds)
				experiment.Split, experiment.Folds = split, max(2, testable)
			}
			if !command.Flags().Changed("rounds") {
				experiment.Rounds = testable
			}
			if err := checkExperiment(experiment, testable); err != nil {
				return err
			}
			comparison := " from (" + sql.Text("reports/tracing_comparison") + ")"
			return p.evaluate(command, experiment.Run, []titledQuery{
				{"On held-out students, with 95% confidence intervals; seconds and epochs are per round",
					"select model, auc, auc_minus_ckt, seconds, epochs" + comparison},
				{"For log loss and calibration error, lower is better",
					`select model, accuracy, r2, log_loss, calibration_error` + comparison},
				{"The figures rest on", sql.Text("commands/tracing_basis")},
			}, nil)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&experiment.Models, "models", architectures.Names(), "compare these `NAMES`")
	flags.IntVar(&experiment.Folds, "folds", 5, "split the students into `N` folds")
	flags.StringVar(&splitFile, "split", "", "take each student's fold or split from `FILE`")
	flags.IntVar(&experiment.Rounds, "rounds", 0, "test only the first `N` folds (default all)")
	flags.StringVar(&experiment.Student, "student", "", "plot the mastery of the student with this `ID`")
	return command
}

func checkExperiment(e evaluate.Tracing, testable int) error {
	known := strings.Join(architectures.Names(), ", ")
	switch {
	case e.Folds < 2:
		return usageError("--folds is %d; expected at least 2", e.Folds)
	case e.Rounds < 1 || e.Rounds > testable:
		return usageError("--rounds is %d; expected 1 to %d, the number of folds to test", e.Rounds, testable)
	case len(e.Models) == 0:
		return usageError("--models is empty; expected some of: %s", known)
	}
	for i, name := range e.Models {
		name = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(architectures.Names(), name) {
			return usageError("--models has %q; expected some of: %s", name, known)
		}
		if e.Models[i] = name; slices.Contains(e.Models[:i], name) {
			return usageError("--models has %q twice", name)
		}
	}
	return nil
}

// evaluate runs an evaluation, and shows its results from the publication that it makes, then any advice.
func (p *project) evaluate(command *cobra.Command, experiment job.Step, results []titledQuery, advice *string) error {
	outcome, err := p.runPipeline(command, pipeline.Evaluation(experiment))
	if err != nil {
		return err
	}
	if err := p.show(command, results); err != nil {
		return err
	}
	if advice != nil {
		fmt.Fprint(command.OutOrStdout(), "\n", *advice, "\n")
	}
	fmt.Fprintln(command.OutOrStdout(), "\nOpen the plots:", filepath.Join(p.root, config.CurrentLink, html.EvaluationFile))
	return verdict(outcome)
}

func evaluateGradingCommand(p *project) *cobra.Command {
	var experiment evaluate.Grading
	command := &cobra.Command{
		Use:   "grading",
		Short: "Find the corpus, dimensions and threshold that agree best with your raters",
		Long: `Evaluate grading builds semantic spaces from the script and parts of the corpus, and in each
correlates the answers' compatibility and completeness with the raters' scores, at 19
thresholds. The figures and recommended settings are printed, and published as tables and
as plots in published/current/evaluation.html.

It reads data/ and publishes as 'run --no-train' does, so the models in use stay as they
are. A project that has none yet gets its first.`,
		Example: `  tracebook evaluate grading
  tracebook evaluate grading --specific hardware,software --dimensions 50,100,200`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			experiment.Dimensions = slices.Compact(slices.Sorted(slices.Values(experiment.Dimensions)))
			if d := experiment.Dimensions; len(d) == 0 || d[0] < 1 || d[len(d)-1] > config.MaxDimensions {
				return usageError("--dimensions is %v; expected whole numbers from 1 to %d", d, config.MaxDimensions)
			}
			return p.evaluate(command, experiment.Run, []titledQuery{
				{"Correlation with the raters, at the best threshold", sql.Text("reports/grading_sizes")},
				{"The figures rest on", sql.Text("evaluation/grading:basis")},
			}, &experiment.Advice)
		},
	}
	flags := command.Flags()
	flags.IntSliceVar(&experiment.Dimensions, "dimensions", []int{200, 300, 400}, "compare spaces of these `SIZES`")
	flags.StringSliceVar(&experiment.Specific, "specific", nil,
		"take these `SUBFOLDERS` of data/corpus as specific (default the one nearest the script)")
	flags.Uint32Var(&experiment.Seed, "seed", 1, "draw the samples of the corpus with seed `N`")
	return command
}
