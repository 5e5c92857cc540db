package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"tracebook/ingest"
	"tracebook/internal/query"
	"tracebook/internal/store"
	"tracebook/sql"
)

func predictCommand(p *project) *cobra.Command {
	var out output
	var one ingest.Pair
	command := &cobra.Command{
		Use:   "predict [FILE]",
		Short: "Give the chance of a right answer, for pairs of student and item",
		Long: `Predict gives the chance that a student would now answer an item correctly, from the current
publication. FILE is a table with the columns student_id, item_id and concept_id, in any format
that a run reads. For one pair, use the flags instead.

A known item needs no concept. A new item is an ordinary one of the concept that you give, and
so is a row with no item. The column basis says what each chance rests on.`,
		Example: "  tracebook predict --student 007 --item q12\n  tracebook predict pairs.csv --output chances.xlsx",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			settings, err := p.settings()
			pairs := []ingest.Pair{one}
			switch isOnePair := one.StudentID != "" && one.ItemID+one.ConceptID != ""; {
			case err != nil:
			case len(args) == 1 && one == ingest.Pair{}:
				pairs, err = ingest.ReadPairs(args[0], settings)
			case len(args) == 1 || !isOnePair:
				err = usageError("expected either a file, or --student with --item or --concept")
			}
			if err != nil {
				return err
			}
			return out.write(command, p, func(format string, to io.Writer) error {
				return p.withPublication(command, func(db *store.DB) error {
					ctx := command.Context()
					return cmp.Or(db.Run(ctx, "commands/predict:begin"), db.Exec(ctx, sql.Text("macros/chances")),
						store.AppendRows(ctx, db, "pairs", pairs),
						query.Print(ctx, db, sql.Text("commands/predict:chances"), format, to))
				})
			})
		},
	}
	command.Flags().StringVar(&one.StudentID, "student", "", "predict for the student with this `ID`")
	command.Flags().StringVar(&one.ItemID, "item", "", "predict on the item with this `ID`")
	command.Flags().StringVar(&one.ConceptID, "concept", "", "take the item to be of the concept with this `ID`")
	out.addFlags(command)
	return command
}
