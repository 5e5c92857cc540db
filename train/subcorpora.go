package train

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
	"tracebook/models/grading/lsa"
)

// chooseSubcorpora splits the corpus's subfolders into those named and the rest.
func (s *sweep) chooseSubcorpora(ctx context.Context) (err error) {
	if s.general, err = store.Select[string](ctx, s.DB, "select distinct subcorpus from corpus_paragraphs order by subcorpus"); err != nil {
		return err
	}
	all := slices.Clone(s.general)
	for _, name := range s.Specific {
		folder := path.Base(strings.TrimSpace(name))
		i := slices.IndexFunc(all, func(subcorpus string) bool { return folderName(subcorpus) == folder })
		if i < 0 {
			return fmt.Errorf("--specific has %q; the subfolders of data/corpus with text are: %s", name, cmp.Or(folderNames(all), "none"))
		}
		s.makeSpecific(all[i])
	}
	return nil
}

func (s *sweep) makeSpecific(subcorpus string) {
	if i := slices.Index(s.general, subcorpus); i >= 0 {
		s.specific, s.general = append(s.specific, subcorpus), slices.Delete(s.general, i, i+1)
	}
}

// chooseNearest makes specific the subcorpus whose paragraphs have the highest mean cosine with the script.
func (s *sweep) chooseNearest(ctx context.Context, space *lsa.Space) error {
	tokenizer := text.NewTokenizer(space.Language)
	var terms []string
	for _, item := range s.script {
		terms = append(terms, tokenizer.Terms(text.Plain(item.Text))...)
	}
	script, nearest, best := space.Fold(terms), "", math.Inf(-1)
	for _, subcorpus := range s.general {
		paragraphs, err := store.Select[string](ctx, s.DB,
			"select text from corpus_paragraphs where subcorpus = $subcorpus order by md5(text) limit 500", store.Params{"subcorpus": subcorpus})
		if err != nil {
			return err
		}
		var mean float64
		for _, paragraph := range paragraphs {
			mean += script.Cosine(space.Fold(tokenizer.Terms(text.Plain(paragraph)))) / float64(len(paragraphs))
		}
		if mean > best {
			nearest, best = subcorpus, mean
		}
	}
	s.makeSpecific(nearest)
	return nil
}

// skipped says which experiments the corpus is too simple for.
func (s *sweep) skipped() string {
	switch {
	case len(s.specific) == 0:
		return "corpus size and balance: data/corpus has no text"
	case len(s.general) == 0:
		return "balance: it needs a specific and a general subfolder in data/corpus"
	}
	return ""
}

func folderName(subcorpus string) string { return cmp.Or(subcorpus, ".") }

func folderNames(subcorpora []string) string {
	var names []string
	for _, subcorpus := range subcorpora {
		names = append(names, folderName(subcorpus))
	}
	return strings.Join(names, ", ")
}
