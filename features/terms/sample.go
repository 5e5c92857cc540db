package terms

import (
	"context"
	"strings"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/grading/lsa"
)

// Sample is the script with some thirds of each subcorpus, and no answers.
type Sample struct {
	Seed                          uint32
	Specific                      []string // subcorpora; the others are general
	SpecificThirds, GeneralThirds int
}

// Corpus makes the sample's log-entropy matrix. The project's own tables stay as they are, hidden
// behind temporary ones of the same names on a connection of its own.
func (s Sample) Corpus(ctx context.Context, j *job.Job, dimensions int) (corpus lsa.Corpus, err error) {
	beside := *j
	if beside.DB, err = j.DB.Connect(); err != nil {
		return corpus, err
	}
	defer beside.DB.Close()
	if err := beside.DB.Exec(ctx, "create temp table tokenized_texts as from tokenized_texts limit 0"); err != nil {
		return corpus, err
	}
	if err := buildTermsOf(ctx, &beside, beside.DB.BuildTemporary, "features/sampled_texts", store.Params{
		"seed": s.Seed, "specific": strings.Join(s.Specific, "/"), "specific_thirds": s.SpecificThirds, "general_thirds": s.GeneralThirds,
	}); err != nil {
		return corpus, err
	}
	made, err := Texts(ctx, beside.DB)
	if err != nil {
		return corpus, err
	}
	return made.Corpus(ctx, &beside, dimensions)
}
