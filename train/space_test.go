package train

import (
	"bytes"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading/lsa"
)

func spaceOf(t *testing.T, threads int, paragraphs ...string) (*job.Job, *lsa.Space, []byte) {
	t.Helper()
	j := jobtest.New(t)
	j.Settings.Threads = threads
	for i, paragraph := range paragraphs {
		jobtest.Must(t, j.DB.Exec(t.Context(), "insert into corpus_paragraphs values ($number, '', $text)",
			store.Params{"number": i, "text": paragraph}))
	}
	jobtest.Must(t, features.Run(t.Context(), j))
	jobtest.Must(t, trainSpace(t.Context(), j))
	content, err := registry.Content(t.Context(), j.DB, 1)
	jobtest.Must(t, err)
	space, err := lsa.Decode(content)
	jobtest.Must(t, err)
	return j, space, content
}

var spaceTexts = []string{"the cat cat cat sat", "the cat dog", "the dog sat alone", "the red dog", "the red red cat"}

func TestSpaceWeighsTermsByEntropy(t *testing.T) {
	_, space, _ := spaceOf(t, 2, append(spaceTexts, "...")...)
	for term, want := range map[string]float64{
		"the": 0,
		"sat": 1 + math.Log(0.5)/math.Log(5),
		"cat": 1 + (0.6*math.Log(0.6)+0.4*math.Log(0.2))/math.Log(5),
	} {
		if got := space.Weight(term); !space.Has(term) || math.Abs(got-want) > 1e-6 {
			t.Errorf("%s weighs %v, want %v", term, got, want)
		}
	}
	if known := space.Has("alon"); known || space.Dimensions() != 4 {
		t.Errorf("%d dimensions, want the rank of 4; a word of one text is a term: %v", space.Dimensions(), known)
	}
}

// At full rank the space only rotates the matrix, so folded texts keep their rows' cosines.
func TestSpaceFoldsACorpusTextAsItWasTrained(t *testing.T) {
	j, space, _ := spaceOf(t, 2, spaceTexts...)
	for _, pair := range jobtest.Select[struct {
		A, B   int
		Cosine float64
	}](t, j, `
		with cells as (
			select text_number, term_number, ln(1 + occurrences) * weight as cell
			from term_counts join terms using (stem_number)),
		units as (select *, cell / sqrt(sum(cell * cell) over (partition by text_number)) as unit from cells)
		select a.text_number as a, b.text_number as b, sum(a.unit * b.unit) as cosine
		from units a join units b using (term_number) group by all`) {
		got := space.Fold(strings.Fields(spaceTexts[pair.A])).Cosine(space.Fold(strings.Fields(spaceTexts[pair.B])))
		if math.Abs(got-pair.Cosine) > 1e-5 {
			t.Errorf("texts %d and %d have cosine %v, want %v", pair.A, pair.B, got, pair.Cosine)
		}
	}
}

func TestSpaceIsTheSameTwice(t *testing.T) {
	j, _, first := spaceOf(t, 2, spaceTexts...)
	if _, _, second := spaceOf(t, 2, spaceTexts...); !bytes.Equal(first, second) {
		t.Error("the same corpus gave two spaces")
	}
	if _, err := lsa.Decode(first[:len(first)-1]); err == nil {
		t.Error("a space cut short was read")
	}
	other, _, _ := spaceOf(t, 7, spaceTexts...)
	const query = "select data_fingerprint from models"
	if !slices.Equal(jobtest.Select[string](t, j, query), jobtest.Select[string](t, other, query)) {
		t.Error("the matrix depends on the number of threads")
	}
}

func TestSpaceOfTextsThatNothingTellsApart(t *testing.T) {
	for _, texts := range [][]string{{"one text"}, {"one text", "one text"}} {
		if _, space, _ := spaceOf(t, 2, texts...); space.Dimensions() != 0 || space.Fold([]string{"text"}) != nil {
			t.Errorf("%q gave %d dimensions", texts, space.Dimensions())
		}
	}
}

// Answers are often numbered student by student, so that their questions take turns.
func TestSpaceFromSomeTextsHasEveryQuestionAndFollowsTheMemoryLimit(t *testing.T) {
	j := jobtest.New(t)
	j.Settings.Grading.Language, j.Settings.Grading.Dimensions = "none", 4
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into answers (answer_id, question_id, text, row_id)
		select printf('%05d', range), range % 2, text, range
		from range(10001)
		join (select range % 2 as question, string_agg('w' || range, ' ') as text from range(402) group by all)
			on question = range % 2`))
	jobtest.Must(t, features.Run(t.Context(), j))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	for _, night := range []struct {
		memory int64
		model  int
	}{{40 << 20, 1}, {41 << 20, 1}, {1 << 30, 2}} {
		debug.SetMemoryLimit(night.memory)
		jobtest.Must(t, trainSpace(t.Context(), j))
		id, space, err := registry.Load(t.Context(), j.DB, registry.Grading, lsa.Decode)
		jobtest.Must(t, err)
		if id != night.model {
			t.Errorf("with %d bytes, model %d is in use, want %d", night.memory, id, night.model)
		}
		even, odd := space.Term("w0").Cosine(space.Term("w2")), space.Term("w1").Cosine(space.Term("w3"))
		if across := space.Term("w0").Cosine(space.Term("w1")); even < 0.99 || odd < 0.99 || math.Abs(across) > 0.01 {
			t.Errorf("with %d bytes, words have cosines %v and %v within the questions, and %v across",
				night.memory, even, odd, across)
		}
	}
}
