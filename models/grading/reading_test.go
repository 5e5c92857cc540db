package grading

import (
	"context"
	"math"
	"reflect"
	"strings"
	"testing"

	"tracebook/internal/numeric/parallel"
	"tracebook/models/grading/language"
)

// countingModel takes texts about the sun or a star to mean the same.
type countingModel struct {
	encoded map[string]int
	pairs   int
}

func isSunny(text string) bool {
	return strings.Contains(text, "sun") || strings.Contains(text, "star")
}

func (m *countingModel) Encode(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		m.encoded[text]++
		sunny := float32(indicator(isSunny(text)))
		vectors = append(vectors, []float32{0.3 * sunny, 0.3 * (1 - sunny)})
	}
	return vectors, nil
}

func (m *countingModel) Infer(_ context.Context, pairs []language.Pair) (inferences []language.Inference, _ error) {
	for _, p := range pairs {
		m.pairs++
		inferences = append(inferences, language.Inference{Entailment: float32(indicator(isSunny(p.Premise)))})
	}
	return inferences, nil
}

func datasetOf(t *testing.T, script string, answers ...string) Dataset {
	data := Dataset{Space: spaceOf(t, "unrelated"), Threshold: 0.55, Script: itemsOf(script), Advance: func(string, int, int) {}}
	data.Leading = []string{data.Script[0].QuestionID}
	for _, answer := range answers {
		data.Answers = append(data.Answers, Answer{QuestionID: data.Leading[0], Text: answer, Rating: math.NaN()})
	}
	return data
}

func TestAnAnswerIsReadOnceAndItsParaphraseEarnsTheMarks(t *testing.T) {
	const paraphrase = "our nearest star"
	data := datasetOf(t, "question||What warms the sea?; ideal||Light from the sun.", paraphrase, paraphrase, "gulls")
	if plain := gradesOf(t, data)[0]; plain.Share > 0.1 || !plain.NeedsReview {
		t.Errorf("with no model, a paraphrase has %+v", plain)
	}
	model, pool := &countingModel{encoded: map[string]int{}}, parallel.NewPool(2)
	defer pool.Close()
	read := func(wantChanged, wantPairs int) {
		t.Helper()
		changed, err := data.Read(t.Context(), pool, model)
		if err != nil || len(changed) != wantChanged || model.pairs != wantPairs || model.encoded[paraphrase] != 1 {
			t.Fatalf("changed %v, judged %d pairs, encoded %v; error %v", changed, model.pairs, model.encoded, err)
		}
		for i, a := range data.Answers {
			data.Answers[i].Reading = DecodeReading(a.Reading.Encode())
			if !reflect.DeepEqual(data.Answers[i].Reading, a.Reading) {
				t.Fatalf("a stored reading changed: %+v", a.Reading)
			}
		}
	}
	read(3, 4)
	if grades := gradesOf(t, data); grades[0].Share < 0.6 || grades[2].Share > 0.1 {
		t.Errorf("the paraphrase has %v, and a wrong answer %v", grades[0].Share, grades[2].Share)
	}
	data.Answers = append(data.Answers, Answer{QuestionID: data.Leading[0], Text: paraphrase, Rating: math.NaN()})
	read(1, 4)
	data.Script[1].Text = "The sun does."
	read(4, 8)
}
