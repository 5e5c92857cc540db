package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"tracebook/features/attempts"
	"tracebook/internal/store"
)

const (
	leastStudents   = 10 // with a second attempt
	validationEvery = 10
)

// division says who is tested in which round.
type division struct {
	queue  []int32 // everyone, in the order in which folds are dealt and validation students are drawn
	parts  []int   // by key: a fold's number, trainPart or validationPart
	tested []int   // by round: a fold's number
}

// divide chooses the students who take part, and gives each their part.
func (c *crossValidation) divide(ctx context.Context) (err error) {
	var testable []int32
	if err := cmp.Or(
		store.Fill(ctx, c.DB, &c.sample, "evaluation/tracing:student", store.Params{"id": c.Student}),
		store.Fill(ctx, c.DB, &testable, "evaluation/tracing:testable")); err != nil {
		return err
	}
	students, listed := c.sequences.Students, c.sequences.Everyone()
	var parts []int
	if c.Split != nil {
		if listed, parts, err = c.matchSplit(ctx); err != nil {
			return err
		}
	}
	// The student to plot takes part, with as many as fit a slice.
	c.sample = append(c.sample, c.sequences.Draw(listed, c.sequences.SliceSize)...)
	slices.Sort(c.sample)
	if c.sample = slices.Compact(c.sample); len(c.sample) < len(listed) {
		c.Progress.Note("evaluating on a sample of %d of the %d students", len(c.sample), len(listed))
	}
	testable = slices.DeleteFunc(testable, func(key int32) bool { return !c.takesPart(key) })
	queue := drawQueue(students, testable)
	if c.Split != nil {
		c.division = division{queue, parts, c.Split.Folds[:c.Rounds]}
		return c.checkSplit(testable)
	}
	if least := max(leastStudents, c.Folds); len(testable) < least {
		return fmt.Errorf("too few students: %d folds need at least %d who have two or more attempts, and the logs have %d",
			c.Folds, least, len(testable))
	}
	c.division = deal(queue, c.Folds, c.Rounds)
	return nil
}

func (c *crossValidation) takesPart(key int32) bool {
	_, found := slices.BinarySearch(c.sample, key)
	return found
}

// matchSplit finds the file's students in the logs. It returns their keys, and parts by key.
func (c *crossValidation) matchSplit(ctx context.Context) (listed []int32, parts []int, err error) {
	ids, err := store.Rows[string](ctx, c.DB, "evaluation/tracing:student_ids")
	if err != nil {
		return nil, nil, err
	}
	unmatched, parts := maps.Clone(c.Split.students), slices.Repeat([]int{trainPart}, len(ids))
	for key, id := range ids {
		if student, isListed := unmatched[id]; isListed {
			listed, parts[key] = append(listed, int32(key)), student.part
			delete(unmatched, id)
		}
	}
	if len(unmatched) > 0 {
		// The ledger keeps this message, so it quotes no id: the student may have been forgotten.
		first := slices.MinFunc(slices.Collect(maps.Values(unmatched)), func(a, b listing) int { return a.line - b.line })
		return nil, nil, fmt.Errorf("%s, line %d: the logs have no attempt by this student; "+
			"they lack %d of the file's %d, counting any who were forgotten",
			c.Split.path, first.line, len(unmatched), len(c.Split.students))
	}
	if len(listed) < len(ids) {
		c.Progress.Note("%s lists %d of the %d students; the rest are left out", c.Split.path, len(listed), len(ids))
	}
	return listed, parts, nil
}

// checkSplit requires of every round that someone be trained on, someone stop the training, and someone be tested.
func (c *crossValidation) checkSplit(testable []int32) error {
	for round, fold := range c.division.tested {
		folds, counts := c.division.foldsOf(round, c.sequences.Students), map[int32]int{}
		for _, key := range testable {
			counts[folds[key]]++
		}
		tested, validating := counts[attempts.UnseenFold], counts[attempts.ValidationFold]
		if trained := len(testable) - tested - validating; min(trained, validating, tested) == 0 {
			return fmt.Errorf("%s: too few students with two or more attempts: fold %d has %d to test, and leaves "+
				"%d to train on and %d for validation", c.Split.path, fold, tested, trained, validating)
		}
	}
	return nil
}

// drawQueue orders the students by the digits of the lot that FitFold leaves, with the testable ones first.
func drawQueue(students []attempts.Student, testable []int32) []int32 {
	queue, rear := make([]int32, len(students)), slices.Repeat([]int32{1}, len(students))
	for _, key := range testable {
		rear[key] = 0
	}
	for key := range queue {
		queue[key] = int32(key)
	}
	slices.SortFunc(queue, func(a, b int32) int {
		return int(cmp.Or(rear[a]-rear[b], students[a].Lot/attempts.ValidationFold-students[b].Lot/attempts.ValidationFold,
			a-b))
	})
	return queue
}

// deal makes folds of equal size, numbered from 1.
func deal(queue []int32, folds, rounds int) division {
	d := division{queue: queue, parts: make([]int, len(queue))}
	for place, key := range queue {
		d.parts[key] = place%folds + 1
	}
	for round := range rounds {
		d.tested = append(d.tested, round+1)
	}
	return d
}

// foldsOf gives each student's part in a round, as features names them.
func (d division) foldsOf(round int, students []attempts.Student) []int32 {
	folds, untested := make([]int32, len(students)), 0
	drawsValidation := !slices.Contains(d.parts, validationPart)
	for _, key := range d.queue {
		switch {
		case d.parts[key] == d.tested[round]:
			folds[key] = attempts.UnseenFold
			continue
		case d.parts[key] == validationPart, drawsValidation && untested%validationEvery == 0:
			folds[key] = attempts.ValidationFold
		default:
			folds[key] = students[key].FitFold()
		}
		untested++
	}
	return folds
}
