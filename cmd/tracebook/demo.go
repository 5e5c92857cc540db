package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/pipeline"
	"tracebook/internal/store"
)

var demoQueries = []titledQuery{
	{"What one student knows", `select student_id, concept_id, round(mastery, 2) as mastery, level, attempts
from mastery where student_id = 'S001' order by mastery limit 5`},
	{"The grades of some written answers", `select answer_id, question_id, round(predicted_score, 1) as predicted_score, human_score, max_score
from grades order by answer_id limit 5`},
}

func demoCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Write a sample project, run it and show a few results",
		Long: `Demo writes a project of synthetic data into DIR (tracebook-demo unless named), runs it,
and shows a few rows. DIR must be new, empty or an earlier demo; no file is overwritten.`,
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
	nights, err := demo.Nights()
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
	if err := p.show(command, demoQueries); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nOpen the report:  %s\nAsk in SQL:       tracebook -C %q query \"show tables\"\nMeet the tutor:   tracebook -C %[2]q tutor\n",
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
			isPublished, err = store.SelectOne[bool](command.Context(), db, "select $log in (select path from source_files)", store.Params{"log": night.Log})
			return err
		}); err != nil {
			return err
		}
	}
	if isPublished {
		fmt.Fprintln(command.OutOrStdout(), "Published already; 'tracebook run' runs another night.")
		return nil
	}
	return p.run(command, pipeline.Options{})
}
