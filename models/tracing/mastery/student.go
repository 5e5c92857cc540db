package mastery

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Attempt is one piece of a student's work, as a log has it.
type Attempt struct {
	Item      string    // may be empty if there are concepts
	Concepts  []string  // if there is none, those that the project's files give the item
	Credit    float64   // the share of the marks earned, from 0 to 1
	At        time.Time // zero if the log has no times
	IsWritten bool      // Item is a question of the script, and Credit is a person's mark
}

// Change is what an attempt did to the mastery of one concept: a row of the table mastery_history.
type Change struct {
	Concept       string
	Opportunity   int // the attempt's place among the student's on the concept, from 1
	Before, After float64
}

// ErrOutOfOrder is the error of an attempt that is older than one already taken. Replay the history in a new Student.
var ErrOutOfOrder = errors.New("the attempt is older than the student's last")

// Student is the belief about one student. Its size grows with their concepts, and not with their attempts.
// Update must not run beside another call on the same Student.
type Student struct {
	tracker *Tracker
	// The filter's model has only the student's own concepts, by slot, and their last few items.
	filter  Filter
	slots   map[string]int32
	learner float64
	clock   Clock
	latest  int64 // the last time given, or NoTime
}

// NewStudent returns a student who has done nothing yet.
func (t *Tracker) NewStudent() *Student {
	own := &Model{Shared: t.model.Shared, LessonSpread: t.model.LessonSpread, Items: make([]Item, retryWithin+1)}
	s := &Student{
		tracker: t, filter: *own.NewFilter(), slots: map[string]int32{}, learner: own.Shared[Learners],
		clock: Clock{Day: NoDay}, latest: NoTime,
	}
	s.filter.kinds.reset(&own.Shared, 0)
	return s
}

// Update takes the student's next attempt, and returns a change for each of its concepts, in order of id.
// After an error the student is as before.
func (s *Student) Update(a Attempt) ([]Change, error) {
	item, concepts := s.tracker.identify(a)
	micros := int64(NoTime)
	if !a.At.IsZero() {
		micros = a.At.UnixMicro()
	}
	switch {
	case !(0 <= a.Credit && a.Credit <= 1):
		return nil, fmt.Errorf("the credit is %g; expected a share of the marks, from 0 to 1", a.Credit)
	case a.Item == "" && len(concepts) == 0:
		return nil, errors.New("the attempt names neither an item nor a concept")
	case a.At.Year() < 1 || a.At.Year() > 9999:
		return nil, fmt.Errorf("the attempt is in the year %d; expected one from 1 to 9999", a.At.Year())
	case micros != NoTime && micros < s.latest:
		return nil, ErrOutOfOrder
	case len(concepts) == 0 && a.IsWritten: // it is no evidence in the nightly job either
		return nil, nil
	case len(concepts) == 0:
		concepts = []string{""}
	}
	s.advance(a.At, micros)

	standsIn := func(concept string) bool { return StandsIn(item, concept, len(concepts)) }
	o := Observation{
		Attempt: s.clock.Attempt, Sitting: s.clock.Sitting, Day: s.clock.Day, Item: s.placeOf(item),
		Credit: float32(a.Credit), IsUnnamed: !a.IsWritten && slices.ContainsFunc(concepts, standsIn),
	}
	observations := make([]Observation, len(concepts))
	for i, concept := range concepts {
		o.Concept = s.slotOf(concept)
		observations[i] = o
	}
	f := &s.filter
	f.steps = f.stepper.appendAttempt(f.steps[:0], observations)
	f.findLevels(f.steps)
	f.readings = slices.Grow(f.readings[:0], len(concepts))[:len(concepts)]
	s.learner = f.follow(f.steps, f.readings, s.learner, new(record))

	var changes []Change
	for i, r := range f.readings {
		if concepts[i] != "" {
			changes = append(changes, Change{concepts[i], int(r.Opportunity), asStored(r.Before), asStored(r.After)})
		}
	}
	return changes, nil
}

// asStored rounds a figure as the tables do.
func asStored(figure float64) float64 { return float64(float32(figure)) }

// identify gives an attempt the Item.ID and the concepts that the nightly job would.
func (t *Tracker) identify(a Attempt) (item string, concepts []string) {
	concepts = conceptSet(a.Concepts)
	if item = ItemPrefix + cmp.Or(a.Item, strings.Join(concepts, "+")); a.IsWritten {
		item = QuestionPrefix + a.Item
	}
	if len(concepts) == 0 {
		concepts = conceptSet(t.tags[item])
	}
	return item, concepts
}

// advance moves the clock on. Work before the student's first time is then taken to be of that day.
func (s *Student) advance(at time.Time, micros int64) {
	day, stepper := int32(NoDay), s.filter.stepper
	if micros != NoTime {
		day, s.latest = DayOf(at, s.tracker.zone), micros
	}
	if day != NoDay && s.clock.Day == NoDay {
		for i := range stepper.latest {
			stepper.latest[i].Day = day
		}
		for i := range stepper.tries {
			stepper.tries[i].day = day
		}
	}
	s.clock.Advance(micros, day)
}

// placeOf numbers an item in the student's own model. A new one replaces the one tried longest ago, since that can no
// longer be retried.
func (s *Student) placeOf(id string) int32 {
	items, tries, oldest := s.filter.Items, s.filter.stepper.tries, 0
	for i := range items {
		if items[i].ID == id {
			return int32(i)
		}
		if tries[i].attempt < tries[oldest].attempt {
			oldest = i
		}
	}
	items[oldest], tries[oldest] = *cmp.Or(s.tracker.items[id], &s.tracker.unknownItem), try{}
	items[oldest].ID = id
	return int32(oldest)
}

// slotOf numbers a concept in the student's own model, and makes room for a new one.
func (s *Student) slotOf(id string) int32 {
	if slot, isMet := s.slots[id]; isMet {
		return slot
	}
	f, slot := &s.filter, int32(len(s.slots))
	f.Concepts = append(f.Concepts, *cmp.Or(s.tracker.concepts[id], &s.tracker.unknownConcept))
	f.stepper.slots, f.levels = append(f.stepper.slots, 0), append(f.levels, 0)
	for learns := range f.kinds {
		f.kinds[learns].skills = append(f.kinds[learns].skills, skill{})
	}
	s.slots[id] = slot
	return slot
}
