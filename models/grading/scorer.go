package grading

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"tracebook/internal/numeric/parallel"
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
	"tracebook/models/grading/review"
)

// MaxScoreGuessed is the flag of an answer whose question states no full marks, and has too few ratings to tell them.
const MaxScoreGuessed = "max_score_guessed"

// Scorer grades one answer at a time, in memory, and keeps none of them. Goroutines may share it.
type Scorer struct {
	threshold float64
	model     LanguageModel // or nil
	questions map[string]*openQuestion
	readers   sync.Pool // of *reader
}

// Result is the grade of one answer. Score is the predicted_score of the table grades.
type Result struct {
	Score, MaxScore float64
	Report
}

// openQuestion is ready for further answers.
type openQuestion struct {
	*predictor
	scale   Scale
	wording review.Question
	isRead  bool           // by the language model
	places  map[string]int // in members, by text
}

// reader is what serves one goroutine at a time.
type reader struct {
	Grader
	analyzer *review.Analyzer
	script   map[string][]float32 // the language model's vectors
	answers  int
}

// readerLife is the answers after which a reader is dropped, since it remembers every spelling that it has met.
const readerLife = 5000

func newScorer(ctx context.Context, space *lsa.Space, c Course, model LanguageModel) (*Scorer, error) {
	pool := parallel.NewPool(runtime.GOMAXPROCS(0))
	defer pool.Close()
	data := Dataset{
		Space: space, Threshold: c.Threshold, Script: c.Script, Answers: c.Answers, Leading: c.Leading,
		Advance: func(string, int, int) {},
	}
	if _, err := data.Read(ctx, pool, model); err != nil { // another release may read a text otherwise
		return nil, err
	}
	w, groups := newWorkers(pool, data, ""), data.openGroups()
	m, err := fit(ctx, w, groups)
	if err != nil {
		return nil, err
	}
	script, questions := ByQuestion(c.Script), make([]*openQuestion, len(groups))
	w.each(ctx, len(groups), func(g Grader, i int) {
		questions[i] = newOpenQuestion(m.newPredictor(w, g, groups[i]), script[groups[i].id], c)
		questions[i].isRead = model != nil && groups[i].isWorthReading(c.Answers)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s := &Scorer{threshold: c.Threshold, model: model, questions: map[string]*openQuestion{}}
	for _, q := range questions {
		s.questions[q.id] = q
	}
	for _, scale := range c.Scales {
		s.questions[scale.QuestionID].scale = scale
	}
	s.readers.New = func() any {
		return &reader{NewGrader(space), review.NewAnalyzer(c.Language, c.StopWords), map[string][]float32{}, 0}
	}
	return s, nil
}

// anyOtherQuestion is an id that ingest never gives. Its group stands for each question that the project lacks.
const anyOtherQuestion = ""

// openGroups has a group for every question, with or without answers.
func (d Dataset) openGroups() []*group {
	groups, grader, unanswered := d.groups(), NewGrader(d.Space), ByQuestion(d.Script)
	unanswered[anyOtherQuestion] = nil
	for _, g := range groups {
		g.isOpen, g.heldOut, g.unseen = true, nil, nil
		delete(unanswered, g.id)
	}
	for id, items := range unanswered {
		groups = append(groups, &group{id: id, question: grader.Question(items), isScripted: items != nil, isOpen: true})
	}
	return groups
}

func newOpenQuestion(p *predictor, items []Item, c Course) *openQuestion {
	q := &openQuestion{predictor: p, places: map[string]int{}}
	q.wording = review.NewAnalyzer(c.Language, c.StopWords).Question(Texts(items, "question"), References(items))
	for _, item := range items {
		q.scale.MaxScore = max(q.scale.MaxScore, item.MaxScore)
	}
	q.scale.MaxScore = cmp.Or(q.scale.MaxScore, 1)
	for n, i := range slices.Backward(p.members) { // so that a rated answer stays, or else a peer
		q.places[c.Answers[i].Text] = n
	}
	p.examples = nil // only a dataset's own grades need them
	return q
}

// Grade grades an answer to a question of the script. It fails only if ctx ends.
func (s *Scorer) Grade(ctx context.Context, questionID, answer string) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	q, r := cmp.Or(s.questions[questionID], s.questions[anyOtherQuestion]), s.readers.Get().(*reader)
	answer = norm.NFC.String(strings.TrimSpace(strings.ToValidUTF8(answer, "\uFFFD"))) // as ingest stores it
	written := &Answer{QuestionID: questionID, Text: answer, Rating: math.NaN()}
	e := r.tokenize(q.question, written)
	if q.isRead {
		if err := e.read(ctx, s.model, r.script); err != nil {
			return Result{}, err // and the reader goes, as its script may be half read
		}
	}
	result := Result{MaxScore: q.scale.MaxScore, Report: q.gradeOne(r.Grader, e, written).Report(s.threshold)}
	result.Score = result.Share * result.MaxScore

	// The rest is what the view current_grades adds.
	if flags := r.analyzer.Analyze(q.wording, text.Plain(written.Text)).Flags; flags != nil {
		result.Flags = append(result.Flags, flags...)
		result.NeedsReview = result.NeedsReview || !(result.Share < coveredFrom) // a low score has heeded them
	}
	if q.scale.IsGuessed {
		result.Flags, result.NeedsReview = append(result.Flags, MaxScoreGuessed), true
	}
	if r.answers++; r.answers < readerLife {
		s.readers.Put(r)
	}
	return result, nil
}

// gradeOne takes a text that the project has for that very answer, and any other for one more of the peers.
func (q *openQuestion) gradeOne(g Grader, e example, answer *Answer) Grade {
	g.compare(&e)
	p, model := *q.predictor, *q.questionModel // copies, which this answer may change
	p.questionModel = &model
	place, isKnown := q.places[answer.Text]
	isPeer := isKnown && place < p.peers
	if !isKnown {
		p.Peers = p.Peers.joinedBy(&e)
	} else if known := &p.Answers[p.members[place]]; known.IsGraded && math.IsNaN(known.Rating) {
		p.twins = twins{twinKey(known): {known}} // its grade may be from an earlier night, and still stand
	}
	examples := []example{e}
	estimated := p.unseenEstimates(g, examples, func(int) bool { return isPeer })[0]
	return p.conclude(g, &examples[0], answer, estimated, isPeer)
}
