package grading

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/grading/language"
)

// LanguageModel is a *language.Model.
type LanguageModel interface {
	Encode(ctx context.Context, texts []string) ([][]float32, error)
	Infer(ctx context.Context, pairs []language.Pair) ([]language.Inference, error)
}

// Reading is what the language model makes of an answer. It depends only on the answer's text and the script,
// so it is made once and stored.
type Reading struct {
	TextKey, ScriptKey uint64 // hashes of what it was made from
	Vector             []int8
	// Judgements are beside the nearest reference, then each aspect if there are several, then the nearest bad
	// answer if there is one.
	Judgements []Judgement
}

// Judgement sets an answer beside one of the script's.
type Judgement struct {
	Similarity float32 // the cosine, with half of the question's direction taken out of both
	language.Inference
}

const vectorScale = 400 // no value of a unit vector is near a third

func (r *Reading) vector() []float32 {
	vector := make([]float32, len(r.Vector))
	for i, v := range r.Vector {
		vector[i] = float32(v) / vectorScale
	}
	return vector
}

// Encode writes the reading for DecodeReading.
func (r *Reading) Encode() (content []byte) {
	for _, part := range []any{[]uint64{r.TextKey, r.ScriptKey, uint64(len(r.Vector))}, r.Vector, r.Judgements} {
		content, _ = binary.Append(content, binary.LittleEndian, part) // these types cannot fail
	}
	return content
}

// DecodeReading returns nil unless Encode wrote the content.
func DecodeReading(content []byte) *Reading {
	var head [3]uint64
	n, err := binary.Decode(content, binary.LittleEndian, head[:])
	if err != nil || head[2] > uint64(len(content)-n) {
		return nil
	}
	rest := content[n+int(head[2]):]
	r := &Reading{head[0], head[1], make([]int8, head[2]), make([]Judgement, len(rest)/binary.Size(Judgement{}))}
	_, _ = binary.Decode(content[n:][:head[2]], binary.LittleEndian, r.Vector) // the lengths are checked
	_, _ = binary.Decode(rest, binary.LittleEndian, r.Judgements)
	return r
}

// readingTask is a reading to make, of answers that are alike.
type readingTask struct {
	*Reading
	question *Question
	text     string
}

// Read gives a reading to each answer that a language model can help with, and takes it from the others. It keeps
// the readings that are still true, and returns the places of the answers that got a new one. With a nil model,
// no answer has a reading.
func (d Dataset) Read(ctx context.Context, pool *parallel.Pool, model LanguageModel) (changed []int, err error) {
	groups := d.groups()
	tasks, places := make([][]readingTask, len(groups)), make([][]int, len(groups))
	w := newWorkers(pool, d, "reading answers")
	w.Advance = func(string, int, int) {}
	w.each(ctx, len(groups), func(g Grader, i int) {
		own := groups[i]
		if model != nil && own.isWorthReading(d.Answers) {
			tasks[i], places[i] = g.renew(own, d.Answers)
			return
		}
		for _, member := range own.members {
			d.Answers[member].Reading = nil
		}
	})
	const chunk = 256
	all, done, script := slices.Concat(tasks...), 0, map[string][]float32{}
	for some := range slices.Chunk(all, chunk) {
		if err := read(ctx, model, some, script); err != nil {
			return nil, err
		}
		done += len(some)
		d.Advance(w.step, done, len(all))
	}
	return slices.Concat(places...), ctx.Err()
}

// isWorthReading leaves out essays that have no reference, since the encoder reads only a text's start.
func (g *group) isWorthReading(answers []Answer) bool {
	const longestMean = 800 // bytes
	length := 0
	for _, i := range g.members {
		length += len(answers[i].Text)
	}
	return g.question.exact.IsEnglish() &&
		(g.question.hasReference() || g.rated > 0 && length <= longestMean*len(g.members))
}

// renew gives the group's answers their readings, and lists those that are still to be made.
func (g Grader) renew(own *group, answers []Answer) (tasks []readingTask, changed []int) {
	scriptKey, known := xxh3.HashString(fmt.Sprintf("%q", own.question.scriptTexts())), map[uint64]*Reading{}
	for _, i := range own.members {
		if r := answers[i].Reading; r != nil && (known[r.TextKey] == nil || r.ScriptKey == scriptKey) {
			known[r.TextKey] = r
		}
	}
	for _, i := range own.members {
		said := g.tokenize(own.question, &answers[i]).text
		key := xxh3.HashString(said)
		if old := known[key]; old == nil || old.ScriptKey != scriptKey {
			if known[key] = (&Reading{TextKey: key, ScriptKey: scriptKey}); old != nil {
				known[key].Vector = old.Vector
			}
			tasks = append(tasks, readingTask{known[key], own.question, said})
		}
		if r := answers[i].Reading; r == nil || r.TextKey != key || r.ScriptKey != scriptKey {
			answers[i].Reading, changed = known[key], append(changed, i)
		}
	}
	return tasks, changed
}

// scriptTexts are the question's wordings, and then the choices for each of a reading's judgements.
func (q *Question) scriptTexts() [][]string {
	if !q.hasReference() {
		return nil
	}
	targets := [][]reference{q.references}
	if len(q.points) > 1 {
		targets = append(targets, q.points...)
	}
	if len(q.mistakes) > 0 {
		targets = append(targets, q.mistakes)
	}
	texts := [][]string{q.wordings}
	for _, references := range targets {
		var choices []string
		for _, r := range references {
			choices = append(choices, singleSpaced(r.statement.Text))
		}
		texts = append(texts, choices)
	}
	return texts
}

// read gives a lone answer its reading.
func (e *example) read(ctx context.Context, model LanguageModel, script map[string][]float32) error {
	e.reading = &Reading{}
	return read(ctx, model, []readingTask{{e.reading, e.question, e.text}}, script)
}

// read fills the tasks' readings. It adds the vectors of the script's texts to script.
func read(ctx context.Context, model LanguageModel, tasks []readingTask, script map[string][]float32) error {
	var texts, scripted []string
	for _, task := range tasks {
		if task.Vector == nil {
			texts = append(texts, task.text)
		}
		for _, text := range slices.Concat(task.question.scriptTexts()...) {
			if _, isKnown := script[text]; !isKnown {
				script[text], scripted = nil, append(scripted, text)
			}
		}
	}
	vectors, err := model.Encode(ctx, slices.Concat(scripted, texts))
	if err != nil {
		return err
	}
	for _, text := range scripted {
		script[text], vectors = vectors[0], vectors[1:]
	}
	var pairs []language.Pair
	for _, task := range tasks {
		if task.Vector == nil {
			for _, v := range vectors[0] {
				task.Vector = append(task.Vector, int8(math.Round(float64(min(max(v*vectorScale, -127), 127)))))
			}
			vectors = vectors[1:]
		}
		pairs = task.choose(pairs, script)
	}
	inferences, err := model.Infer(ctx, pairs)
	if err != nil {
		return err
	}
	for _, task := range tasks {
		for i := range task.Judgements {
			task.Judgements[i].Inference = language.Inference{
				Entailment: inferences[0].Entailment, Contradiction: inferences[1].Contradiction,
			}
			inferences = inferences[2:]
		}
	}
	return nil
}

// choose starts each judgement with the nearest of its choices, and appends two pairs for it. The answer should
// entail the script's text, but a contradiction shows best the other way round.
func (t readingTask) choose(pairs []language.Pair, script map[string][]float32) []language.Pair {
	texts := t.question.scriptTexts()
	if texts == nil {
		return pairs
	}
	apart := func(vector []float32) []float32 {
		vector = slices.Clone(vector)
		if len(texts[0]) > 0 {
			asked := script[texts[0][0]]
			kernel.Axpy(vector, -kernel.Dot(vector, asked)/2, asked)
		}
		return vector
	}
	own := apart(t.vector())
	for _, choices := range texts[1:] {
		best, nearest := float32(-2), ""
		for _, choice := range choices {
			other := apart(script[choice])
			size := float32(math.Sqrt(float64(kernel.Dot(own, own)*kernel.Dot(other, other)) + 1e-9))
			if cosine := kernel.Dot(own, other) / size; cosine > best {
				best, nearest = cosine, choice
			}
		}
		t.Judgements = append(t.Judgements, Judgement{Similarity: best})
		pairs = append(pairs, language.Pair{Premise: t.text, Hypothesis: nearest},
			language.Pair{Premise: nearest, Hypothesis: t.text})
	}
	return pairs
}
