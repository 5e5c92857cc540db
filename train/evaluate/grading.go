package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tracebook/features/answers"
	"tracebook/features/terms"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

const (
	leastRated  = 10
	wholeThirds = 3
)

// Grading is the AutoTutor paper's experiments: how its measures agree with the raters
// as the corpus, the dimensions and the threshold vary.
type Grading struct {
	Dimensions []int
	Specific   []string // subfolders of the corpus; none for the one nearest the script
	Seed       uint32
	Advice     string // the settings that Run recommends, for a person to read
}

// sweep is a grading experiment under way.
type sweep struct {
	Grading
	*job.Job
	pool              *parallel.Pool
	script            []grading.Item
	answers           []ratedAnswer
	specific, general []string
	cells             []gradingCell
}

// gradingCell is a row of grading_evaluation.
type gradingCell struct {
	SpecificThirds, GeneralThirds, Texts, Dimensions, DimensionsUsed int
	correlations
}

// Run replaces the stored evaluation. It leaves the model in use and the grades alone.
func (e *Grading) Run(ctx context.Context, j *job.Job) (err error) {
	s := &sweep{Grading: *e, Job: j, pool: parallel.NewPool(j.Settings.Threads)}
	defer s.pool.Close()
	for _, step := range []func(context.Context) error{s.read, s.chooseSubcorpora, s.measureSamples, s.save} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	e.Advice, err = store.Row[string](ctx, j.DB, "evaluation/grading:advice")
	return err
}

// read loads the script and the rated answers, or says what is missing.
func (s *sweep) read(ctx context.Context) (err error) {
	if s.script, _, err = answers.Script(ctx, s.DB); err != nil {
		return err
	}
	rated, err := store.Row[int](ctx, s.DB, "evaluation/grading:rated_count")
	err = cmp.Or(err, s.DB.BuildTemporary(ctx, "evaluation/grading:rating_shares"))
	switch err := cmp.Or(err, store.Fill(ctx, s.DB, &s.answers, "evaluation/grading:rated_answers")); {
	case err != nil:
		return err
	case len(s.script) == 0:
		return errors.New("there is no script to compare answers with; put one in data/script")
	case rated == 0:
		return errors.New("there are no rated answers to evaluate on; " +
			"put answers in data/answers, and people's scores for them in data/ratings")
	case len(s.answers) < leastRated:
		return fmt.Errorf("too few answers: it needs %d that are rated within range and whose question has "+
			"a reference answer in the script (a row of kind ideal, good or aspect); of the %d rated, %d are",
			leastRated, rated, len(s.answers))
	case !slices.ContainsFunc(s.answers, func(a ratedAnswer) bool { return a.Share != s.answers[0].Share }):
		return errors.New("every rated answer has the same score, so nothing can correlate with it; " +
			"rate some better and some worse answers")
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
func (s *sweep) measureSample(ctx context.Context, specific, general int) (*lsa.Space, error) {
	sample := terms.Sample{Seed: s.Seed, Specific: s.specific, SpecificThirds: specific, GeneralThirds: general}
	corpus, err := sample.Corpus(ctx, s.Job, slices.Max(s.Dimensions))
	if err != nil {
		return nil, err
	}
	space, _, err := lsa.Build(ctx, s.pool, corpus, slices.Max(s.Dimensions))
	if err != nil {
		return nil, err
	}
	texts, curves := corpus.Matrix.Rows, map[int][]correlations{} // by the dimensions used, which a small corpus limits
	for _, dimensions := range s.Dimensions {
		leading := space.Leading(dimensions)
		used := leading.Dimensions()
		if curves[used] == nil {
			curves[used] = s.correlate(ctx, leading)
		}
		for _, point := range curves[used] {
			s.cells = append(s.cells, gradingCell{specific, general, texts, dimensions, used, point})
		}
	}
	s.Progress.Note("specific %d/3, general %d/3: %d texts, %d terms", specific, general, texts, len(corpus.Terms))
	return space, ctx.Err()
}

func (s *sweep) save(ctx context.Context) error {
	params := store.Params{
		"run_id": s.RunID, "answers": len(s.answers),
		"specific": strings.Join(s.specific, ", "), "general": strings.Join(s.general, ", "),
	}
	return s.DB.Transaction(ctx, func() error {
		return cmp.Or(
			s.DB.Run(ctx, "evaluation/grading:begin", params),
			store.AppendRows(ctx, s.DB, "grading_evaluation", s.cells),
			s.DB.Insert(ctx, "grading_evaluation_summary", "evaluation/grading_summary", params))
	})
}

type ratedAnswer struct {
	QuestionID, Text string
	Share            float64 // of full marks: the raters' mean
}

// correlations are those of the measures with the raters, or NaN where undefined.
type correlations struct{ Threshold, CompatibilityR, CompletenessR float64 }

// correlate finds each answer's cosines once, and holds them against thresholds from 0.05 to 0.95.
func (s *sweep) correlate(ctx context.Context, space *lsa.Space) (curve []correlations) {
	questions := grading.NewGrader(space).Questions(s.script)
	measures, shares := make([]grading.Measures, len(s.answers)), make([]float64, len(s.answers))
	s.pool.Run(func(worker int) {
		grader := grading.NewGrader(space)
		for i := worker; i < len(s.answers) && ctx.Err() == nil; i += s.pool.Workers() {
			answer := s.answers[i]
			measures[i], shares[i] = grader.Measure(questions[answer.QuestionID], text.Plain(answer.Text)), answer.Share
		}
	})
	r := func(measure []float64) float64 { return math.Round(metrics.Pearson(measure, shares)*1e6) / 1e6 }
	compatibility, completeness := make([]float64, len(shares)), make([]float64, len(shares))
	for step := 1.0; step < 20; step++ {
		for i, m := range measures {
			compatibility[i], completeness[i] = m.Compatibility(step/20), m.Completeness(step/20)
		}
		curve = append(curve, correlations{step / 20, r(compatibility), r(completeness)})
	}
	return curve
}
