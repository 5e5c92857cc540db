package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/pipeline"
	"tracebook/reports/ownsql"
)

func checkCommand(p *project) *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "check",
		Short: "Say how each input file is understood, and change nothing",
		Long: `Check reads the files under data/ as the next run would. For each it shows the format, the
meaning given to each column, the counts and the first problems. It also warns where the
folders do not fit each other, and says whether each query in sql/ parses. The exit code
is 3 if a file or row would be set aside.`,
		Example: "  tracebook check\n  tracebook check --format json",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return p.check(command, format) },
	}
	command.Flags().StringVar(&format, "format", "text", "print as `FORMAT`: text, json")
	return command
}

// checkReport is all that check finds.
type checkReport struct {
	pipeline.Check
	Queries       []string `json:"queries"` // a sentence on each file in sql/
	QueriesFailed int      `json:"queries_failed"`
}

func (p *project) check(command *cobra.Command, format string) error {
	if format != "text" && format != "json" {
		return usageError("--format is %q; expected one of: text, json", format)
	} else if !p.has(config.DataDir) {
		return p.withoutData()
	}
	settings, err := p.settings()
	if err != nil {
		return err
	}
	var r checkReport
	bar := progress.New(command.ErrOrStderr())
	r.Check, err = pipeline.DryRun(command.Context(), p.root, settings, bar)
	bar.Close()
	if err := cmp.Or(err, r.addOwnSQL(command.Context(), p.root)); err != nil {
		return err
	}
	switch err := r.print(command.OutOrStdout(), format); {
	case err != nil:
		return err
	case r.FilesSetAside+r.RowsRejected > 0:
		err := fmt.Errorf("a run would set aside %d file(s) and %d row(s)", r.FilesSetAside, r.RowsRejected)
		return exitError{err, exitSetAside}
	case r.QueriesFailed > 0:
		return exitError{fmt.Errorf("%d file(s) in %s/ would fail", r.QueriesFailed, config.SQLDir), exitSetAside}
	}
	return nil
}

func (r *checkReport) addOwnSQL(ctx context.Context, root string) error {
	files, err := ownsql.Read(ctx, root)
	for _, file := range files {
		verdict := file.Path + ": parses, and names the table " + file.Table
		if file.Problem != nil {
			verdict, r.QueriesFailed = file.Complaint(), r.QueriesFailed+1
		} else if file.IsBlank {
			verdict = file.Path + ": holds no query, and makes no table"
		}
		r.Queries = append(r.Queries, verdict)
	}
	return err
}

func (r *checkReport) print(out io.Writer, format string) error {
	if format == "json" { // unlike encoding/json, this writes an empty list as []
		text, err := json.Marshal(r, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		_, ofWriting := fmt.Fprintf(out, "%s\n", text)
		return cmp.Or(err, ofWriting)
	}
	lines := r.Lines()
	if r.NotCompared != "" {
		lines = slices.Insert(lines, 0, "The files were not compared with what is already stored: "+r.NotCompared, "")
	}
	if len(r.Queries) > 0 {
		lines = slices.Concat(lines, []string{""}, r.Queries)
	}
	return printLines(out, lines)
}

func printLines(out io.Writer, lines []string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(out, progress.Printable(line)); err != nil {
			return err
		}
	}
	return nil
}
