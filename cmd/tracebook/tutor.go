package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tracebook/internal/config"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/pretrained"
	"tracebook/internal/progress"
	"tracebook/models/grading"
	"tracebook/models/grading/language"
	"tracebook/models/grading/lsa"
	"tracebook/models/grading/tutor"
)

func tutorCommand(p *project) *cobra.Command {
	var id, topic string
	command := &cobra.Command{
		Use:   "tutor",
		Short: "Hold the curriculum script's dialogue in the terminal",
		Long: `Tutor asks the script's questions, and draws out what an answer lacks with hints and prompts.
It reads the current publication once and stores nothing, so it works during a run.

` + tutor.Instructions,
		Example: "  tracebook tutor\n  tracebook tutor --topic Circuits\n  tracebook tutor --question Q1 < replies.txt",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return p.tutor(command, id, topic) },
	}
	command.Flags().StringVar(&id, "question", "", "ask only the question with this `ID`")
	command.Flags().StringVar(&topic, "topic", "", "ask only the questions on `TOPIC`")
	return command
}

func (p *project) tutor(command *cobra.Command, id, topic string) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	course, err := p.course()
	if err != nil {
		return err
	}
	questions, err := course.Choose(id, topic)
	switch {
	case err != nil && len(course.Script) > 0:
		return exitError{err, exitUsage}
	case len(questions) == 0:
		return errors.New("the last run found no question to ask; put a script in data/script, then 'tracebook run'")
	case len(course.Model) == 0:
		return errors.New("there is no semantic space yet; 'tracebook run' trains one")
	}
	space, err := lsa.Decode(course.Model)
	if err != nil {
		return err
	}
	files, err := pretrained.Open(p.root, settings.Grading.LanguageModel)
	if err != nil {
		return err
	}
	var model grading.LanguageModel
	if files != nil {
		pool := parallel.NewPool(settings.Threads)
		defer pool.Close()
		loaded := language.New(files, pool)
		if err := loaded.Load(); err != nil {
			return err
		}
		model = loaded
	}
	t := tutor.New(space, settings.Grading.Threshold, model)
	return converse(command.Context(), t, questions, command.OutOrStdout())
}

func (p *project) course() (course tutor.Course, err error) {
	path := filepath.Join(p.root, config.CurrentLink, config.CourseFile)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return course, p.unpublished()
	} else if err != nil {
		return course, err
	}
	defer file.Close()
	if err := gob.NewDecoder(file).Decode(&course); err != nil {
		return course, fmt.Errorf("%s is damaged (%w); 'tracebook run' publishes it anew", path, err)
	}
	return course, nil
}

// converse goes on until the questions or the input end, or the student quits or interrupts.
func converse(ctx context.Context, t *tutor.Tutor, questions [][]tutor.Item, out io.Writer) error {
	input, replies := bufio.NewReader(os.Stdin), make(chan string)
	go func() { // a read can't be interrupted, so it is left waiting
		defer close(replies)
		for line, _ := input.ReadString('\n'); line != ""; line, _ = input.ReadString('\n') {
			replies <- strings.Trim(line, "\ufeff\r\n")
		}
	}()
	fmt.Fprintln(out, tutor.Instructions)
	for i, items := range questions {
		fmt.Fprintf(out, "\nQuestion %d of %d (%s)\n\n", i+1, len(questions), progress.Printable(items[0].QuestionID))
		dialogue, lines := t.Begin(items)
		for say(out, lines); !dialogue.IsOver; say(out, lines) {
			if _, err := fmt.Fprint(out, "You:   "); err != nil {
				return err
			}
			var reply string
			var hasReplied bool
			select {
			case reply, hasReplied = <-replies:
			case <-ctx.Done():
			}
			if !hasReplied || !term.IsTerminal(int(os.Stdin.Fd())) {
				fmt.Fprintln(out, progress.Printable(reply))
			}
			if !hasReplied {
				return nil
			}
			lines = dialogue.Reply(reply)
		}
		if dialogue.HasQuit {
			break
		}
	}
	return nil
}

func say(out io.Writer, paragraphs []string) {
	speaker := "Tutor:"
	for line := range strings.Lines(strings.Join(paragraphs, "\n")) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")
		fmt.Fprintf(out, "%-7s%s\n", speaker, progress.Printable(line))
		speaker = ""
	}
}
