package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tracebook/internal/pretrained"
	"tracebook/internal/progress"
)

func fetchCommand() *cobra.Command {
	var folder string
	command := &cobra.Command{
		Use:   "fetch",
		Short: "Download the language model, which grades English answers better",
		Long: `Fetch downloads the language model (421 MB) from Hugging Face into your cache, where every project
finds it. It checks each file against a fixed checksum, and downloads only what is missing or damaged.
HF_ENDPOINT may name a mirror.

For a machine with no network, fetch into a folder, copy that over, and name it in grading.language_model.`,
		Example: "  tracebook models fetch\n  tracebook models fetch --to language-model",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			use := "Set grading.language_model to that folder to use it."
			if folder == "" {
				if folder, err = pretrained.CacheFolder(); err != nil {
					return fmt.Errorf("%w; name a folder with --to", err)
				}
				use = "Runs now grade with it."
			}
			bar := progress.New(command.ErrOrStderr())
			fetched, err := pretrained.Fetch(command.Context(), cmp.Or(os.Getenv("HF_ENDPOINT"), pretrained.Hub), folder,
				func(done, total int) { bar.Advance("downloading, in MB", done, total) })
			if bar.Close(); err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "The language model is in %s; %d files were downloaded. %s\n",
				progress.Printable(folder), fetched, use)
			return err
		},
	}
	command.Flags().StringVar(&folder, "to", "", "download into `FOLDER`, and not into the cache")
	return command
}
