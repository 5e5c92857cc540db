package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/pipeline"
	"tracebook/reports/ownsql"
)

func checkCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "Say how each input file is understood, and change nothing",
		Long: `Check reads the files under data/ as the next run would. For each it shows the format, the
meaning given to each column, the counts and the first problems. It also warns where the
folders do not fit each other, and says whether each query in sql/ parses. The exit code
is 3 if a file or row would be set aside.`,
		Example: "  tracebook check",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if !p.has(config.DataDir) {
				return p.withoutData()
			}
			settings, err := p.settings()
			if err != nil {
				return err
			}
			report := progress.New(command.ErrOrStderr())
			lines, summary, err := pipeline.Rehearse(command.Context(), p.root, settings, report)
			report.Close()
			if err != nil {
				return err
			}
			queries, failed, err := p.checkOwnSQL(command.Context())
			if err != nil {
				return err
			}
			for _, line := range append(lines, queries...) {
				if _, err := fmt.Fprintln(command.OutOrStdout(), progress.Printable(line)); err != nil {
					return err
				}
			}
			if summary.FilesSetAside+summary.RowsRejected > 0 {
				return exitError{fmt.Errorf("a run would set aside %d file(s) and %d row(s)", summary.FilesSetAside, summary.RowsRejected), exitSetAside}
			}
			if failed > 0 {
				return exitError{fmt.Errorf("%d file(s) in %s/ would fail", failed, config.SQLDir), exitSetAside}
			}
			return nil
		},
	}
}

func (p *project) checkOwnSQL(ctx context.Context) (lines []string, failed int, err error) {
	files, err := ownsql.Read(ctx, p.root)
	if len(files) > 0 {
		lines = []string{""}
	}
	for _, file := range files {
		switch {
		case file.Problem != nil:
			failed++
			lines = append(lines, file.Complaint())
		case file.IsBlank:
			lines = append(lines, file.Path+": holds no query, and makes no table")
		default:
			lines = append(lines, file.Path+": parses, and names the table "+file.Table)
		}
	}
	return lines, failed, err
}
