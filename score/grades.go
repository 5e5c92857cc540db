package score

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tracebook/features/answers"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/pretrained"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading"
)

// scoreAnswers grades each answer that has no row in graded_answers, or whose text, script, ratings
// or settings have changed since. Every other row stays as it is.
func scoreAnswers(ctx context.Context, j *job.Job) error {
	return j.DB.Transaction(ctx, func() error {
		pending, err := answers.ReadPending(ctx, j)
		if err != nil {
			return err
		}
		if err := j.DB.Run(ctx, "grading/grades:discard_stale"); err != nil {
			return err
		}
		if settings := j.Settings.Grading; pending.Ungraded+pending.Kept > 0 && !pending.HasModel &&
			settings.LanguageModel == pretrained.Auto && settings.Language == "english" {
			j.Progress.Note("grading without a language model; 'tracebook models fetch' downloads one")
		}
		if len(pending.Answers) > 0 {
			if err := gradeAnswers(ctx, j, pending); err != nil {
				return err
			}
		} else if pending.Ungraded > 0 {
			j.Progress.Note("no answer is graded: there is no grading model yet; " +
				"a run that trains makes one from the script")
		}
		return j.DB.Run(ctx, "grading/grades:save_agreement", store.Params{"model": pending.SpaceID})
	})
}

func gradeAnswers(ctx context.Context, j *job.Job, pending answers.Pending) error {
	model, err := registry.LoadHead(ctx, j.DB, pending.SpaceID, grading.Decode)
	if err != nil {
		return err
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	grades, err := model.Predict(ctx, pool, pending.Dataset)
	if err != nil {
		return err
	}
	j.Progress.Note("answers graded: %d new or changed, %d kept", pending.Ungraded, pending.Kept)
	for chunk := range slices.Chunk(grades, 10_000) {
		if err := saveGrades(ctx, j.DB, chunk, pending); err != nil {
			return err
		}
	}
	return nil
}

type gradedAnswer struct {
	AnswerID, Fingerprint                          string
	PredictedShare, Confidence                     float64
	Completeness, Compatibility, Goodness, Badness float64
	IsRead, IsDoubtful                             bool
	Flags, NextHint                                string `null:"zero"`
	ModelID                                        int32
}

type gradedAspect struct {
	AnswerID, AspectID, AspectText       string
	AspectNumber                         int32
	Cosine                               float64
	IsMatched, IsCovered, IsContradicted bool
	Passage                              string `null:"zero"`
}

func saveGrades(ctx context.Context, db *store.DB, grades []grading.Grade, pending answers.Pending) error {
	var rows []gradedAnswer
	var aspects []gradedAspect
	for _, g := range grades {
		r := g.Report(pending.Threshold)
		rows = append(rows, gradedAnswer{
			AnswerID: g.Answer.ID, Fingerprint: g.Answer.Fingerprint, ModelID: int32(pending.SpaceID),
			PredictedShare: r.Share, Confidence: r.Confidence,
			Completeness: r.Completeness, Compatibility: r.Compatibility, Goodness: r.Goodness, Badness: r.Badness,
			IsRead: pending.HasModel, IsDoubtful: r.NeedsReview,
			Flags: strings.Join(r.Flags, ","), NextHint: r.NextHint,
		})
		for n, a := range r.Aspects {
			aspects = append(aspects, gradedAspect{
				g.Answer.ID, a.ID, a.Text, int32(n + 1), a.Cosine, a.IsMatched, a.IsCovered, a.IsContradicted, a.Passage,
			})
		}
	}
	return cmp.Or(
		store.AppendRows(ctx, db, "graded_answers", rows), store.AppendRows(ctx, db, "graded_aspects", aspects))
}
