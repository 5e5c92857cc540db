package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/query"
	"tracebook/internal/store"
	"tracebook/pipeline"
)

func (p *project) query(command *cobra.Command, statement, format string, to io.Writer) error {
	return p.withPublication(command, func(db *store.DB) error {
		err := query.WithinMemory(command.Context(), db, func(ctx context.Context) error {
			return query.Print(ctx, db, statement, format, to)
		})
		if errors.Is(err, query.ErrMemory) {
			return fmt.Errorf("the query was stopped: %w", err)
		}
		return err
	})
}

// withPublication calls read with a read-only view of the current publication.
func (p *project) withPublication(command *cobra.Command, read func(*store.DB) error) error {
	return p.withPublicationOn(0, command, read)
}

// withPublicationOn takes a number of threads, or 0 for the project's.
func (p *project) withPublicationOn(threads int, command *cobra.Command, read func(*store.DB) error) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	settings.Threads = cmp.Or(threads, settings.Threads)
	snapshot, err := filepath.EvalSymlinks(filepath.Join(p.root, config.CurrentLink, config.SnapshotFile))
	if errors.Is(err, fs.ErrNotExist) {
		return p.unpublished()
	} else if err != nil {
		return err
	}
	// A large sort spills to a folder of its own: by default it would go into the publication,
	// under the same file names as any other reader's.
	spill, err := os.MkdirTemp("", "tracebook-query-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(spill)
	db, err := pipeline.Open(command.Context(), "", settings)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := query.Confine(command.Context(), db, snapshot, spill); err != nil {
		return err
	}
	return read(db)
}

func (p *project) unpublished() error {
	return fmt.Errorf("nothing is published in %q; name a project with -C, or publish with 'tracebook run'", p.root)
}

type titledQuery struct{ title, statement string }

// show prints each query's title and table.
func (p *project) show(command *cobra.Command, queries []titledQuery) error {
	for _, q := range queries {
		fmt.Fprintf(command.OutOrStdout(), "\n%s:\n\n", q.title)
		if err := p.query(command, q.statement, "table", command.OutOrStdout()); err != nil {
			return err
		}
	}
	return nil
}
