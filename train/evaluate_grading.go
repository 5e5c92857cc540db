package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"tracebook/features/terms"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
	"tracebook/sql"
)

const (
	leastRated  = 10
	wholeThirds = 3
)

// GradingExperiment is the AutoTutor paper's experiments: how its measures agree with the raters
// as the corpus, the dimensions and the threshold vary.
type GradingExperiment struct {
	Dimensions []int
	Specific   []string // subfolders of the corpus; none for the one nearest the script
	Seed       uint32
}

// Recommendation is the settings that an experiment found. They are zero if none beat chance.
type Recommendation struct {
	Dimensions int
	Threshold  float64
}

// sweep is a grading experiment under way.
type sweep struct {
	GradingExperiment
	*job.Job
	pool              *parallel.Pool
	script            []grading.Item
	answers           []ratedAnswer
	specific, general []string
	cells             gradingCells
}

// Run replaces the stored evaluation. It leaves the model in use and the grades alone.
func (e GradingExperiment) Run(ctx context.Context, j *job.Job) (Recommendation, error) {
	s := &sweep{GradingExperiment: e, Job: j, pool: parallel.NewPool(j.Settings.Threads)}
	defer s.pool.Close()
	for _, step := range []func(context.Context) error{s.read, s.chooseSubcorpora, s.measureSamples, s.save} {
		if err := step(ctx); err != nil {
			return Recommendation{}, err
		}
	}
	return store.SelectOne[Recommendation](ctx, j.DB, "select recommended_dimensions, recommended_threshold from grading_evaluation_summary")
}

// read loads the script and the rated answers, or says what is missing.
func (s *sweep) read(ctx context.Context) (err error) {
	if s.script, err = store.Select[grading.Item](ctx, s.DB, "select question_id, kind, text, aspect_id from script_items order by script_item_number"); err != nil {
		return err
	}
	if len(s.script) == 0 {
		return errors.New("there is no script to compare answers with; put one in data/script")
	}
	rated, err := store.SelectOne[int](ctx, s.DB, "select count(*) from answers semi join ratings using (answer_id)")
	if err != nil {
		return err
	}
	if rated == 0 {
		return errors.New("there are no rated answers to evaluate on; put answers in data/answers, and people's scores for them in data/ratings")
	}
	if err := s.DB.BuildTemporary(ctx, "evaluation/rating_shares"); err != nil {
		return err
	}
	if s.answers, err = store.Select[ratedAnswer](ctx, s.DB, sql.Text("evaluation/rated_answers")); err != nil {
		return err
	}
	s.answers = measurable(s.answers, s.script, s.Settings.Grading.Language)
	switch {
	case len(s.answers) < leastRated:
		return fmt.Errorf("too few answers: it needs %d that are rated within range and whose question has a reference answer in the script "+
			"(a row of kind ideal, good or aspect); of the %d rated, %d are", leastRated, rated, len(s.answers))
	case !slices.ContainsFunc(s.answers, func(a ratedAnswer) bool { return a.Share != s.answers[0].Share }):
		return errors.New("every rated answer has the same score, so nothing can correlate with it; rate some better and some worse answers")
	}
	return nil
}

// measureSamples builds one space for each sample of the corpus that any experiment needs.
func (s *sweep) measureSamples(ctx context.Context) error {
	most := wholeThirds
	if len(s.specific)+len(s.general) == 0 {
		most = 0
	}
	whole, err := s.measureSample(ctx, most, most)
	if err != nil {
		return err
	}
	if len(s.specific) == 0 && most > 0 {
		if err := s.chooseNearest(ctx, whole); err != nil {
			return err
		}
	}
	for specific := range most + 1 {
		for general := range most + 1 {
			if specific+general == 2*most || (len(s.general) == 0 && general != specific) {
				continue
			}
			if _, err := s.measureSample(ctx, specific, general); err != nil {
				return err
			}
		}
	}
	return nil
}

// measureSample adds a sample's cells. One SVD serves all the dimensions.
func (s *sweep) measureSample(ctx context.Context, specificThirds, generalThirds int) (*lsa.Space, error) {
	sample := terms.Sample{Seed: s.Seed, Specific: s.specific, SpecificThirds: specificThirds, GeneralThirds: generalThirds}
	corpus, err := sample.Corpus(ctx, s.Job, slices.Max(s.Dimensions))
	if err != nil {
		return nil, err
	}
	space, _, err := lsa.Build(ctx, s.pool, corpus, slices.Max(s.Dimensions))
	if err != nil {
		return nil, err
	}
	curves := map[int]curve{} // by the dimensions used, which a small corpus limits
	for _, dimensions := range s.Dimensions {
		leading := space.Leading(dimensions)
		used := leading.Dimensions()
		if _, isKnown := curves[used]; !isKnown {
			curves[used] = s.correlate(ctx, leading)
		}
		s.cells.add(sample, corpus.Matrix.Rows, dimensions, used, curves[used])
	}
	s.Progress.Note("specific %d/3, general %d/3: %d texts, %d terms", specificThirds, generalThirds, corpus.Matrix.Rows, len(corpus.Terms))
	return space, ctx.Err()
}

func (s *sweep) save(ctx context.Context) error {
	return s.DB.Transaction(ctx, func() error {
		if err := s.DB.Exec(ctx, `
			truncate grading_evaluation; truncate grading_evaluation_summary;
			delete from evaluations where task = $task;
			insert into evaluations (task, run_id, evaluated_at, data_fingerprint) values ($task, $run_id, now(), coalesce(text_fingerprint(), ''))`,
			store.Params{"task": registry.Grading, "run_id": s.RunID}); err != nil {
			return err
		}
		c := s.cells
		if err := s.DB.AppendInOrder(ctx, "grading_evaluation", c.specificThirds, c.generalThirds, c.texts, c.dimensions, c.dimensionsUsed, c.thresholds,
			nullWhere(c.compatibility, math.IsNaN), nullWhere(c.completeness, math.IsNaN)); err != nil {
			return err
		}
		return s.DB.Exec(ctx, `
			insert into grading_evaluation_summary
			select $answers, raters.*, nullif($specific, ''), nullif($general, ''), nullif($skipped, ''), recommended.*
			from (`+sql.Text("evaluation/rater_agreement")+`) as raters
			left join (`+sql.Text("evaluation/recommended_settings")+`) as recommended on true`,
			store.Params{"answers": len(s.answers), "specific": folderNames(s.specific), "general": folderNames(s.general), "skipped": s.skipped()})
	})
}
