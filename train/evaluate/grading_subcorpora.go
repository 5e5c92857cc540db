package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"tracebook/internal/store"
	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

// chooseSubcorpora splits the corpus's subfolders into those named and the rest. The folder itself is ".".
func (s *sweep) chooseSubcorpora(ctx context.Context) error {
	all, err := store.Rows[string](ctx, s.DB, "evaluation/grading:subcorpora")
	s.general = slices.Clone(all)
	for _, name := range s.Specific {
		folder := path.Base(strings.TrimSpace(name))
		if err == nil && !slices.Contains(all, folder) {
			choices := cmp.Or(strings.Join(all, ", "), "none")
			return fmt.Errorf("--specific has %q; the subfolders of data/corpus with text are: %s", name, choices)
		}
		s.makeSpecific(folder)
	}
	return err
}

func (s *sweep) makeSpecific(subcorpus string) {
	if i := slices.Index(s.general, subcorpus); i >= 0 {
		s.specific, s.general = append(s.specific, subcorpus), slices.Delete(s.general, i, i+1)
	}
}

// chooseNearest makes specific the subcorpus whose paragraphs have the highest mean cosine with the script.
func (s *sweep) chooseNearest(ctx context.Context, space *lsa.Space) error {
	grader := grading.NewGrader(space)
	var terms []string
	for _, item := range s.script {
		terms = append(terms, grader.Terms(text.Plain(item.Text))...)
	}
	script, nearest, best := space.Fold(terms), "", math.Inf(-1)
	for _, subcorpus := range s.general {
		paragraphs, err := store.Rows[string](ctx, s.DB, "evaluation/grading:paragraphs", store.Params{"folder": subcorpus})
		if err != nil {
			return err
		}
		var mean float64
		for _, paragraph := range paragraphs {
			mean += script.Cosine(space.Fold(grader.Terms(text.Plain(paragraph)))) / float64(len(paragraphs))
		}
		if mean > best {
			nearest, best = subcorpus, mean
		}
	}
	s.makeSpecific(nearest)
	return nil
}
