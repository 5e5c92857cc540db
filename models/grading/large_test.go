package grading

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"tracebook/models/grading/lsa"
)

// largeDataset needs two batches, and its first question has more answers than peers. Its raters
// want the word "because", which the script lacks. The last question has no ratings.
func largeDataset() Dataset {
	const questions, each = 45, 400
	c := Dataset{Space: &lsa.Space{Language: "none"}, Threshold: 0.55, Advance: func(string, int, int) {}}
	// Punctuation keeps the answers from being the same words, which would share one grade.
	marks := strings.NewReplacer("0", "!", "1", "?", "2", ",", "3", ";", "4", ":", "5", "%", "6", "~", "7", "@", "8", "_", "9", "|")
	for q := range questions {
		id, size := fmt.Sprint(q), each
		if q == 0 {
			size += MostPeers
		}
		if q < 30 {
			c.Leading = append(c.Leading, id)
		}
		c.Script = append(c.Script, Item{QuestionID: id, Kind: "ideal", Text: "heat rises"})
		for i := range size {
			answer := Answer{QuestionID: id, Text: "heat " + []string{"maybe", "because"}[i%2] + marks.Replace(fmt.Sprint(i)),
				Rating: math.NaN()}
			if i%(size/4+1) == 0 && q < questions-1 || q == 0 && i < 100 {
				answer.Rating = float64(i % 2)
			}
			c.Answers = append(c.Answers, answer)
		}
	}
	slices.Sort(c.Leading)
	return c
}

func TestALargeClassIsGradedToOneStandard(t *testing.T) {
	c := largeDataset()
	if len(batches(c.groups())) < 2 {
		t.Fatal("one batch holds every question")
	}
	grades := gradesOf(t, c)
	for i, answer := range c.Answers {
		if want := indicator(strings.Contains(answer.Text, "because")); !(math.Abs(grades[i].Share-want) < 0.2) {
			t.Fatalf("answer %d, to question %s, has a share of %v; want about %v",
				i, answer.QuestionID, grades[i].Share, want)
		}
	}
}

func TestAFewAnswersGetTheGradesThatTheyWouldAmongAll(t *testing.T) {
	c := largeDataset()
	all, last := gradesOf(t, c), len(c.Answers)-1
	laterRated := last - 799
	few := []int{3, 150, MostPeers + 399, laterRated, last}
	for i := range c.Answers {
		a := &c.Answers[i]
		a.IsGraded, a.Share, a.Confidence, a.IsDoubtful = !slices.Contains(few, i), all[i].Share, all[i].Confidence,
			all[i].NeedsReview
	}
	grades := gradesOf(t, c)
	for n, i := range few {
		if !isSame(grades[n], all[i]) {
			t.Errorf("answer %d is %v, and among all %v", i, grades[n], all[i])
		}
	}
	if c.Answers[laterRated].Rating != 0 {
		t.Fatal("the answer from the later batch is not rated 0")
	}
	c.Answers[laterRated].Rating = 1
	if got := gradesOf(t, c)[3]; !isSame(got, all[laterRated]) {
		t.Errorf("an answer's own rating moved its grade from %v to %v", all[laterRated], got)
	}
}

func TestAQuestionNeedsOnlyTheLeadingOnesBesideIt(t *testing.T) {
	c := largeDataset()
	part, want := c, gradesOf(t, c)
	part.Answers = nil
	var places []int
	for i, answer := range c.Answers {
		if c.Leading.Has(answer.QuestionID) || answer.QuestionID == "40" || answer.QuestionID == "44" {
			part.Answers, places = append(part.Answers, answer), append(places, i)
		}
	}
	for i, got := range gradesOf(t, part) {
		if !isSame(got, want[places[i]]) {
			t.Fatalf("answer %d is %v, and among all %v", places[i], got, want[places[i]])
		}
	}
}
