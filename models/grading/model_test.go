package grading

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/numeric/svd"
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

var facts = []string{"the sun warms the sea", "water turns to vapour", "air rises and cools", "droplets form a cloud"}

// spaceOf gives each of some words a dimension of its own.
func spaceOf(t testing.TB, words string) *lsa.Space {
	corpus := lsa.Corpus{Language: "english", Terms: text.NewSet(text.NewTokenizer("english").Terms(words))}
	var cells svd.Cells
	for i := range int32(len(corpus.Terms)) {
		corpus.Weights = append(corpus.Weights, 1)
		cells = svd.Cells{Rows: append(cells.Rows, i), Cols: append(cells.Cols, i), Values: corpus.Weights}
	}
	corpus.Matrix = svd.NewSparse(len(corpus.Terms), len(corpus.Terms), cells)
	pool := parallel.NewPool(1)
	defer pool.Close()
	space, _, err := lsa.Build(t.Context(), pool, corpus, len(corpus.Terms))
	if err != nil {
		t.Fatal(err)
	}
	return space
}

// simulate returns answers that each state some of the facts, and their true shares: a quarter for each fact.
// The questions are one of each kind that the model treats differently. Two answers in three are rated.
func simulate(t testing.TB, seed uint64, each int) (data Dataset, truth []float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	data = Dataset{
		Space: spaceOf(t, fmt.Sprint(facts, " hat gull")), Threshold: 0.55, Advance: func(string, int, int) {},
		Leading: text.NewSet([]string{"leading", "leading essay"}),
	}
	for _, id := range []string{"leading", "leading essay", "other", "other essay", "unrated"} {
		data.Script = append(data.Script, Item{QuestionID: id, Kind: "question", Text: "Why does it rain?"})
		if !strings.HasSuffix(id, "essay") {
			data.Script = append(data.Script, Item{QuestionID: id, Kind: "ideal", Text: strings.Join(facts, ". ")})
		}
		for i := range each {
			answer, stated := Answer{QuestionID: id, Rating: math.NaN()}, 1+random.IntN(len(facts))
			for _, fact := range random.Perm(len(facts))[:stated] {
				answer.Text += facts[fact] + fmt.Sprintf(" w%d. ", random.IntN(5000))
			}
			if truth = append(truth, float64(stated)/4); i%3 > 0 && id != "unrated" {
				answer.Rating = float64(stated) / 4
			}
			data.Answers = append(data.Answers, answer)
		}
	}
	return data, truth
}

// gradesBy takes the model through its stored form, as a night does.
func gradesBy(t *testing.T, workers int, data Dataset) []Grade {
	t.Helper()
	pool := parallel.NewPool(workers)
	defer pool.Close()
	fitted, err := Fit(t.Context(), pool, data)
	if err != nil {
		t.Fatal(err)
	}
	model, err := Decode(fitted.Encode())
	if err != nil {
		t.Fatal(err)
	}
	grades, err := model.Predict(t.Context(), pool, data)
	if err != nil {
		t.Fatal(err)
	}
	return grades
}

func gradesOf(t *testing.T, data Dataset) []Grade { return gradesBy(t, 2, data) }

// isSame holds NaN equal to NaN.
func isSame(a, b Grade) bool {
	a.Answer, b.Answer = nil, nil
	return fmt.Sprint(a) == fmt.Sprint(b)
}

func TestEveryKindOfQuestionAgreesWithItsRaters(t *testing.T) {
	const each = 180 // enough ratings for discriminative terms
	data, truth := simulate(t, 1, each)
	var shares []float64
	for _, g := range gradesOf(t, data) {
		shares = append(shares, g.Share)
	}
	for from := 0; from < len(shares); from += each {
		own, wanted := shares[from:from+each], truth[from:from+each]
		if errors := sumErrors(own, wanted); !(metrics.Pearson(own, wanted) > 0.95 && errors.Sum/errors.Count < 0.08) {
			t.Errorf("%s: r is %v, and the errors %+v", data.Answers[from].QuestionID, metrics.Pearson(own, wanted), errors)
		}
	}
}

func TestAnAnswersOwnRatingNeverMovesItsGrade(t *testing.T) {
	for seed, each := range []int{9, 30, 180} {
		data, _ := simulate(t, uint64(seed), each)
		for question := range 4 {
			i := question*each + 3*rand.New(rand.NewPCG(uint64(seed), uint64(question))).IntN(each/3) + 1
			for n := range data.Answers {
				data.Answers[n].IsGraded = n != i && n != i-1 // the one before is unrated
			}
			before := gradesOf(t, data)
			data.Answers[i].Rating = 0
			after := gradesOf(t, data)
			if before[1].Share != after[1].Share || before[1].Confidence != after[1].Confidence {
				t.Errorf("of %d, answer %d went from %+v to %+v", each, i, before[1], after[1])
			}
			if isSame(before[0], after[0]) {
				t.Errorf("of %d, the rating of answer %d taught nothing", each, i)
			}
		}
	}
}

func TestGradesAreTheSameOnAnyNumberOfThreads(t *testing.T) {
	data, _ := simulate(t, 2, 40)
	if !slices.EqualFunc(gradesBy(t, 1, data), gradesBy(t, 5, data), isSame) {
		t.Error("they differ")
	}
}

func TestAnyTextGetsAGradeInRange(t *testing.T) {
	pieces := append([]string{"", " ", "<p>", "&amp;", "?", "-1.50", "电路", "\u200d", "not", "Why does it rain?"}, facts...)
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 2))
		data, _ := simulate(t, seed, 1+random.IntN(12))
		for i := range data.Answers {
			data.Answers[i].Text = ""
			for range random.IntN(4) {
				data.Answers[i].Text += pieces[random.IntN(len(pieces))]
			}
		}
		for _, g := range gradesOf(t, data) {
			isInRange := min(g.Share, g.Confidence) >= 0 && max(g.Share, g.Confidence) <= 1
			isLeftToPeople := math.IsNaN(g.Share) && g.NeedsReview && g.Flags[0] == NoReference
			if !isInRange && !isLeftToPeople {
				t.Errorf("seed %d: %q got %+v", seed, g.Answer.Text, g)
			}
		}
	}
}

func TestPaddingMarkupAndThePastedQuestionEarnNothing(t *testing.T) {
	data, _ := simulate(t, 3, 30)
	variants := []string{
		"air rises", "air air air rises rises", "<p><b>air</b>&nbsp;rises</p>", "Why does it rain? air rises",
	}
	for id := range ByQuestion(data.Script) {
		for _, variant := range variants {
			data.Answers = append(data.Answers, Answer{QuestionID: id, Text: variant, Rating: math.NaN()})
		}
	}
	for alike := range slices.Chunk(gradesOf(t, data)[5*30:], len(variants)) {
		for _, g := range alike {
			if g.Share != alike[0].Share {
				t.Errorf("%s: %q got %v, not %v", g.Answer.QuestionID, g.Answer.Text, g.Share, alike[0].Share)
			}
		}
	}
}

func TestFlagsOverruleTheScore(t *testing.T) {
	for _, c := range []struct {
		question, text, flags string
		share                 string
	}{
		{"leading", " <br> ", Blank, "0"},
		{"leading", "zzyx qwrt", NoKnownTerms, "0"},
		{"leading", "WHY does it rain", RepeatsQuestion, "0"},
		{"unrated", "gull hat", OffTopic, ""},
		{"other essay", "gull hat", OffTopic, ""},
		{"other", strings.ToUpper(strings.Join(facts, ".  ")) + ".", "", "1"},
		{"nowhere", facts[0], UnknownQuestion, "NaN"},
		{"nowhere", "", UnknownQuestion + "," + Blank, "0"},
	} {
		data, _ := simulate(t, 4, 12)
		data.Answers = slices.Insert(data.Answers, 0, Answer{QuestionID: c.question, Text: c.text, Rating: math.NaN()})
		g := gradesOf(t, data)[0]
		if strings.Join(g.Flags, ",") != c.flags || c.share != "" && fmt.Sprint(g.Share) != c.share ||
			c.flags != "" && g.NeedsReview != (c.flags != Blank) {
			t.Errorf("%q got %+v", c.text, g)
		}
	}
}

func TestAModelRefusesAnswersThatItWasNotFittedFor(t *testing.T) {
	pool := parallel.NewPool(1)
	defer pool.Close()
	for _, other := range []int{2, 30} { // in another fold, and to another question
		data, _ := simulate(t, 5, 12)
		for i := range data.Answers {
			data.Answers[i].IsGraded = i != 1
		}
		model, err := Fit(t.Context(), pool, data)
		if err != nil || len(model.Questions) != 1 {
			t.Fatalf("%d questions were fitted, for one answer (%v)", len(model.Questions), err)
		}
		data.Answers[other].IsGraded = false
		if _, err := model.Predict(t.Context(), pool, data); err == nil {
			t.Errorf("answer %d was graded", other)
		}
	}
}

func TestFittingAndPredictingStopWithTheirContext(t *testing.T) {
	pool := parallel.NewPool(2)
	defer pool.Close()
	data, _ := simulate(t, 6, 12)
	model, _ := Fit(t.Context(), pool, data)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, fitting := Fit(ctx, pool, data)
	_, predicting := model.Predict(ctx, pool, data)
	if !errors.Is(fitting, ctx.Err()) || !errors.Is(predicting, ctx.Err()) {
		t.Errorf("got %v and %v", fitting, predicting)
	}
}
