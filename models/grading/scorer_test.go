package grading

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tracebook/models/grading/review"
)

func scorerOf(t testing.TB, data Dataset) *Scorer {
	for i := range data.Answers { // as ingest does
		data.Answers[i].Text = strings.TrimSpace(data.Answers[i].Text)
	}
	course := Course{Threshold: data.Threshold, Script: data.Script, Answers: data.Answers, Leading: data.Leading}
	course.Language = data.Space.Language
	scorer, err := newScorer(t.Context(), data.Space, course, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scorer
}

// The answers have no stored grades, so the scorer must work each one out.
func TestAScorerGradesAsPredictDoes(t *testing.T) {
	data, _ := simulate(t, 1, 180)
	scorer := scorerOf(t, data)
	for _, g := range gradesOf(t, data) {
		got, err := scorer.Grade(t.Context(), g.Answer.QuestionID, g.Answer.Text)
		if err != nil {
			t.Fatal(err)
		}
		want := g.Report(data.Threshold)
		if slices.Contains(got.Flags, review.KeywordList) { // a night adds that flag after Predict
			want.Flags, want.NeedsReview = append(want.Flags, review.KeywordList), want.NeedsReview || want.Share >= 0.5
		}
		if !math.IsNaN(g.Answer.Rating) {
			if got.Share != g.Answer.Rating {
				t.Errorf("a copy of an answer rated %g got %g", g.Answer.Rating, got.Share)
			}
		} else if fmt.Sprint(got.Report) != fmt.Sprint(want) {
			t.Fatalf("%s\n got %+v\nwant %+v", g.Answer.QuestionID, got.Report, want)
		}
	}
}

func TestAGradeFromAnEarlierNightStands(t *testing.T) {
	data, _ := simulate(t, 1, 6)
	old := &data.Answers[0]
	old.IsGraded, old.Share, old.Confidence = true, 0.123, 0.9
	if got, err := scorerOf(t, data).Grade(t.Context(), old.QuestionID, old.Text); err != nil || got.Score != old.Share {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAScorerTakesAnyTextAndHeedsItsContext(t *testing.T) {
	data, _ := simulate(t, 1, 30)
	scorer := scorerOf(t, data)
	for _, answer := range []string{"\xff\x00 sun", strings.Repeat("the sea ", 20_000), "<p></p>", "雨"} {
		for _, id := range []string{"leading", "other essay", "unrated"} {
			if got, err := scorer.Grade(t.Context(), id, answer); err != nil || !(0 <= got.Score && got.Score <= 1) {
				t.Errorf("%s, %.20q: got %g, %v", id, answer, got.Score, err)
			}
		}
	}
	got, _ := scorer.Grade(t.Context(), "", "sun")
	if !math.IsNaN(got.Score) || !slices.Contains(got.Flags, UnknownQuestion) {
		t.Errorf("with no question: %+v", got)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := scorer.Grade(ended, "leading", "sun"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheProjectsLanguageModelIsUsed(t *testing.T) {
	course := Course{LanguageModel: map[string]string{"config.json": fmt.Sprintf("%x", sha256.Sum256([]byte("{}")))}}
	for cause, folder := range map[string]Folder{
		"needs the folder":     nil,
		"does not exist":       fstest.MapFS{},
		"is not the project's": fstest.MapFS{"config.json": {Data: []byte("[]")}},
	} {
		if _, err := course.openLanguageModel(folder); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func BenchmarkScorer(b *testing.B) {
	data, _ := simulate(b, 1, 180)
	scorer := scorerOf(b, data)
	for _, id := range []string{"unrated", "leading"} {
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				_, _ = scorer.Grade(b.Context(), id, "The sun warms the sea, and the air rises until droplets form.")
			}
		})
	}
}
