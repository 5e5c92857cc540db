package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tracebook/internal/job"
	"tracebook/internal/progress"
	"tracebook/internal/store"
	"tracebook/pipeline/modelfile"
)

func exportCommand(p *project) *cobra.Command {
	var id int
	var withAnswers bool
	command := &cobra.Command{
		Use:   "export FILE",
		Short: "Write the models in use to one file",
		Long: `Export writes the models in use to one file, for 'models import' or for a Go service.

Guard the file as you guard the data: it holds words of students' answers, and a hash of the
id of each student whom the models learned from.

A service that grades needs --with-answers. The file then also holds the script, and the full
text, rating and grade of every answer, though not who wrote it.`,
		Example: `  tracebook models export autumn.models
  tracebook models export --model 12 tracing.models
  tracebook models export --with-answers service.models`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			settings, err := p.settings()
			if err != nil {
				return err
			}
			return p.chooseModel(command, func(db *store.DB) (message string, err error) {
				j := &job.Job{Root: p.root, Settings: settings, DB: db, Progress: progress.New(command.ErrOrStderr())}
				models, err := modelfile.Export(command.Context(), j, id, withAnswers)
				if err != nil {
					return "", err
				}
				for _, model := range models {
					message += fmt.Sprintf("Exported the %s model, %s.\n", model.Task, model.Name)
				}
				if withAnswers {
					message += "The file holds the script, and the full text of every answer. Guard it as you do the data.\n"
				}
				return message, p.writeWhole(args[0], func(file io.Writer) error { return modelfile.Write(file, models) })
			})
		},
	}
	command.Flags().IntVar(&id, "model", 0, "write only the model with this `ID`")
	command.Flags().BoolVar(&withAnswers, "with-answers", false, "add the script and every answer, for a service to grade")
	return command
}

func importCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Store the models of an exported file, and pin them",
		Example: `  tracebook models import autumn.models
  tracebook run --no-train`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return p.importModels(command, args[0]) },
	}
}

func (p *project) importModels(command *cobra.Command, path string) error {
	if entries, err := os.ReadDir(p.root); err != nil || len(entries) > 0 { // an empty folder may become a project
		if err := p.require(); err != nil {
			return err
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return exitError{err, exitUsage}
	}
	defer file.Close()
	models, err := modelfile.Read(file)
	if err != nil {
		return usageError("cannot import %s: %w", path, err)
	}
	return p.changeStore(command, func(db *store.DB) (message string, err error) {
		ids, err := modelfile.Import(command.Context(), db, models, fmt.Sprintf("imported from %q", filepath.Base(path)))
		if errors.Is(err, modelfile.ErrForgotten) {
			return "", usageError("cannot import %s: %w", path, err)
		}
		for i, id := range ids {
			message += fmt.Sprintf("The %s model is model %d, and is pinned until 'tracebook models unpin'.\n",
				models[i].Task, id)
		}
		return message + nextRun, err
	})
}
