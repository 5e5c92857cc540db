package score

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tracebook/features"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/train"
)

// A simulated class: each answer states some of five facts, for a mark each, but a teacher marks
// the second question's answers erratically.
func TestRatingTheQueueGainsMoreThanRatingAtRandom(t *testing.T) {
	j, random := jobtest.New(t), rand.New(rand.NewPCG(1, 1))
	facts := []string{
		"the sun warms the sea", "water turns to vapour", "the air rises and cools",
		"droplets form a cloud", "rain falls on land",
	}
	exec := func(statement string, params ...store.Params) {
		jobtest.Must(t, j.DB.Exec(t.Context(), statement, params...))
	}
	rate := func(id string, score float64) {
		exec("insert into ratings (answer_id, score) values ($id, $score)", store.Params{"id": id, "score": score})
	}
	exec(`insert into script_items (script_item_number, question_id, kind, text, max_score)
		select i, i, 'ideal', $text, 5 from range(4) t(i)`, store.Params{"text": fmt.Sprint(facts)})
	key := map[string]float64{}
	for i := range 400 {
		id, written := fmt.Sprint("a", i), ""
		for _, fact := range random.Perm(len(facts))[:1+random.IntN(len(facts))] {
			written, key[id] = written+facts[fact]+". ", key[id]+1
		}
		if i%4 == 1 {
			key[id] = float64(random.IntN(6))
		}
		exec("insert into answers (answer_id, question_id, student_id, text) values ($id, $question, 'one', $text)",
			store.Params{"id": id, "question": fmt.Sprint(i % 4), "text": written})
		if i < 200 {
			rate(id, key[id])
		}
	}
	jobtest.Must(t, features.Run(t.Context(), j))
	jobtest.Must(t, train.Run(t.Context(), j))
	errorAfterRating := func(ids []string) (total float64) {
		exec("delete from ratings where answer_id[2:]::integer >= 200")
		for _, id := range ids {
			rate(id, key[id])
		}
		jobtest.Must(t, train.BeforeScoring(t.Context(), j))
		jobtest.Must(t, scoreAnswers(t.Context(), j))
		jobtest.Must(t, reviewGrades(t.Context(), j))
		for _, grade := range jobtest.Select[struct {
			ID    string
			Score float64
		}](t, j, "select answer_id as id, score from "+mart("grades")) {
			total += math.Abs(grade.Score - key[grade.ID])
		}
		return total
	}
	before, queue := errorAfterRating(nil), jobtest.Select[string](t, j, "select answer_id from "+mart("review_queue"))
	if len(queue) != 200 {
		t.Fatalf("the queue has %d answers, want the 200 unrated", len(queue))
	}
	byQueue := before - errorAfterRating(queue[:20])
	random.Shuffle(len(queue), func(a, b int) { queue[a], queue[b] = queue[b], queue[a] })
	if atRandom := before - errorAfterRating(queue[:20]); byQueue <= max(atRandom, before/10) {
		t.Errorf("of an error of %.1f, the queue's first tenth removed %.1f and a random tenth %.1f",
			before, byQueue, atRandom)
	}
}
