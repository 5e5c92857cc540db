package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"tracebook/docs"
	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/store"
	"tracebook/pipeline"
)

// The demo prints an answer whole up to wholeAnswerRows, and otherwise its first rows.
const (
	wholeAnswerRows = 11
	firstRows       = 5
)

func demoCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Write a sample project, run it and show what it finds",
		Long: `Demo writes a project of synthetic data into DIR (tracebook-demo unless named), runs it for
two nights, and answers twelve questions from the published tables. DIR must be new, empty or an
earlier demo; no file is overwritten, and a night that is already published is not run again.`,
		Example: "  tracebook demo\n  tracebook demo sample",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			folder := append(args, "tracebook-demo")[0]
			if !filepath.IsAbs(folder) {
				folder = filepath.Join(p.root, folder)
			}
			return (&project{folder}).demo(command)
		},
	}
}

func (p *project) demo(command *cobra.Command) error {
	if entries, _ := os.ReadDir(p.root); len(entries) > 0 && !p.has(demo.About) {
		return usageError("%q has files in it and is not a demo; name a new folder: tracebook demo DIR", p.root)
	}
	nights, err := demo.Nights(time.Now())
	if err != nil {
		return err
	}
	nights[0].Files[config.SettingsFile] = config.Template
	out := command.OutOrStdout()
	fmt.Fprintf(out, "The sample project is in %s. Its data is synthetic: no real student is in it.\n", p.root)
	for i, night := range nights {
		fmt.Fprintf(out, "\nNight %d: %s.\n", i+1, night.Title)
		if err := p.runNight(command, night); err != nil {
			return err
		}
	}
	var questions []titledQuery
	for _, question := range docs.Questions() {
		questions = append(questions, titledQuery{question.Title, fmt.Sprintf(
			"with answer as (%s) from answer limit (select if(count(*) <= %d, count(*), %d) from answer)", question.Query,
			wholeAnswerRows, firstRows)})
	}
	fmt.Fprintf(out, "\nTwelve answers follow, the long ones cut short. %s says what was planted for them to find.\n",
		demo.About)
	if err := p.show(command, questions); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nOpen the report:  %s\nAsk in SQL:       tracebook -C %q query \"show tables\"\n"+
		"Meet the tutor:   tracebook -C %[2]q tutor\n",
		filepath.Join(p.root, config.CurrentLink, config.ReportFile), p.root)
	return nil
}

// runNight delivers a night's files and runs the job, unless that night is published already:
// a further run would find nothing new, and leave no changes to show.
func (p *project) runNight(command *cobra.Command, night demo.Night) error {
	if _, err := p.addMissing(night.Files); err != nil {
		return err
	}
	isPublished := false
	if p.has(filepath.Join(config.CurrentLink, config.SnapshotFile)) {
		if err := p.withPublication(command, func(db *store.DB) (err error) {
			isPublished, err = store.Row[bool](command.Context(), db, "commands/demo:is_published",
				store.Params{"log": night.Log})
			return err
		}); err != nil {
			return err
		}
	}
	if isPublished {
		fmt.Fprintln(command.OutOrStdout(), "Published already; 'tracebook run' runs another night.")
		return nil
	}
	return p.run(command, pipeline.Nightly(pipeline.Options{}))
}
