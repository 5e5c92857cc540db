package main

import (
	"slices"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/sql"
	"tracebook/train/evaluate"
)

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
