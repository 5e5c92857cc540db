package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/reports/ownsql"
)

func initCommand(p *project) *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Make a project's folders, settings and templates",
		Long: `Init makes the folders under data/, a commented tracebook.yaml, in each folder that
takes tables a CSV file with only the header, and sql/ with an example. It overwrites nothing.`,
		Example: "  tracebook init\n  tracebook -C school init",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			files := map[string]string{
				config.SettingsFile: config.Template, filepath.Join(config.SQLDir, "example.sql"): ownsql.Example,
			}
			for folder, header := range ingest.Templates() {
				files[filepath.Join(config.DataDir, folder, folder+".csv")] = header + "\n"
			}
			added, err := p.addMissing(files)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(filepath.Join(p.root, config.DataDir, "corpus"), 0o700); err != nil {
				return err
			}
			for _, path := range added {
				fmt.Fprintln(command.OutOrStdout(), "Wrote", path)
			}
			fmt.Fprintf(command.OutOrStdout(), "Put your files in the folders under %s, see how they are read with "+
				"'tracebook check', then run 'tracebook run'.\n", filepath.Join(p.root, config.DataDir))
			return nil
		},
	}
}

// addMissing writes those of the files that the project lacks, and returns their paths.
func (p *project) addMissing(files map[string]string) (added []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if p.has(name) {
			continue
		}
		path := filepath.Join(p.root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		if err := renameio.WriteFile(path, []byte(files[name]), 0o600); err != nil {
			return nil, err
		}
		added = append(added, path)
	}
	return added, nil
}
