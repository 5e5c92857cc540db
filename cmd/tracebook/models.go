package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/sql"
)

const nextRun = "The published tables follow at the next run.\n"

var tasks = []string{string(registry.Tracing), string(registry.Grading), string(registry.Mastery)}

func modelsCommand(p *project) *cobra.Command {
	command := &cobra.Command{
		Use:   "models",
		Short: "List the stored models; pin, roll back, export, import or fetch one",
		Long: `Models lists the stored models as of the current publication, so it works during a run.
The tables model_decisions and model_drift tell more.

Pin, rollback, unpin and import take the project's lock, and take effect at the next run.`,
		Example: `  tracebook models
  tracebook models rollback
  tracebook models pin 12`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.query(command, sql.Text("commands/stored_models"), "table", command.OutOrStdout())
		},
	}
	oneTask := cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs)
	command.AddCommand(
		&cobra.Command{Use: "pin ID", Short: "Use this model until it is unpinned", Args: cobra.ExactArgs(1), RunE: p.pin},
		&cobra.Command{
			Use:   "rollback [tracing|grading|mastery]",
			Short: "Pin the model that was in use before this one; by default, of tracing",
			Args:  oneTask, ValidArgs: tasks, RunE: p.rollBack,
		},
		&cobra.Command{
			Use:   "unpin [tracing|grading|mastery]",
			Short: "Let training replace the pinned model again; by default, of every task",
			Args:  oneTask, ValidArgs: tasks, RunE: p.unpin,
		},
		exportCommand(p), importCommand(p), fetchCommand())
	return command
}

func (p *project) pin(command *cobra.Command, args []string) error {
	id, err := strconv.Atoi(args[0])
	if err != nil {
		return usageError("the model is %q; expected a model_id from 'tracebook models'", args[0])
	}
	return p.chooseModel(command, func(db *store.DB) (string, error) {
		return fmt.Sprintf("Model %d is pinned until 'tracebook models unpin'. "+nextRun, id),
			registry.Pin(command.Context(), db, id)
	})
}

func (p *project) rollBack(command *cobra.Command, args []string) error {
	task := registry.Tracing
	if len(args) > 0 {
		task = registry.Task(args[0])
	}
	return p.chooseModel(command, func(db *store.DB) (string, error) {
		id, err := registry.RollBack(command.Context(), db, task)
		return fmt.Sprintf("Rolled back to model %d, which is pinned until 'tracebook models unpin'. "+nextRun, id), err
	})
}

func (p *project) unpin(command *cobra.Command, named []string) error {
	if len(named) == 0 {
		named = tasks
	}
	return p.chooseModel(command, func(db *store.DB) (message string, err error) {
		for _, task := range named {
			id, err := registry.Unpin(command.Context(), db, registry.Task(task))
			if err != nil {
				return "", err
			}
			if id == 0 {
				message += fmt.Sprintf("No %s model is pinned.\n", task)
			} else {
				message += fmt.Sprintf("Model %d is unpinned. The next run that trains may replace it.\n", id)
			}
		}
		return message, nil
	})
}

// chooseModel is changeStore for a project that has a store already.
func (p *project) chooseModel(command *cobra.Command, change func(*store.DB) (string, error)) error {
	if !p.has(config.StoreFile) {
		return usageError("there are no models in %q; name a project with -C, or train with 'tracebook run'", p.root)
	}
	return p.changeStore(command, change)
}

// changeStore makes a change to the store under the lock, and prints its message.
func (p *project) changeStore(command *cobra.Command, change func(*store.DB) (string, error)) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	err = pipeline.WithStore(command.Context(), p.root, settings, func(db *store.DB) error {
		message, err := change(db)
		if err == nil {
			fmt.Fprint(command.OutOrStdout(), message)
		}
		return err
	})
	if errors.Is(err, registry.ErrNoSuchModel) {
		return exitError{err, exitUsage}
	}
	return err
}
