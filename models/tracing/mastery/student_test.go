package mastery

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"tracebook/models/exported"
)

var morning = time.Date(1970, 1, 9, 9, 0, 0, 0, time.UTC)

// classTracker knows ten concepts and their items, and gives an endless history of attempts at them.
func classTracker(t testing.TB) (*Tracker, func() Attempt) {
	random := rand.New(rand.NewPCG(1, 1))
	catalog, histories, _ := class(random, 30, 10)
	concepts, items := catalog.Concepts, catalog.Items
	catalog.Items = nil
	for _, id := range items {
		catalog.Items = append(catalog.Items, ItemPrefix+"q"+id)
	}
	tracker, err := newTracker(fit(t, catalog, histories), Course{Timezone: "UTC"})
	if err != nil {
		t.Fatal(err)
	}
	at := morning
	return tracker, func() Attempt {
		item := random.IntN(len(items))
		at = at.Add(20 * time.Minute)
		return Attempt{
			Item: catalog.Items[item][len(ItemPrefix):], Concepts: concepts[item/25:][:1],
			Credit: float64(random.IntN(5)) / 4, At: at,
		}
	}
}

func attempting(t testing.TB, s *Student, attempts ...Attempt) *Student {
	for _, a := range attempts {
		if _, err := s.Update(a); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestABadAttemptChangesNothing(t *testing.T) {
	tracker, next := classTracker(t)
	first, second := next(), next()
	student := attempting(t, tracker.NewStudent(), first)
	for cause, a := range map[string]Attempt{
		"credit is 3":   {Item: "q", Credit: 3},
		"credit is -1":  {Item: "q", Credit: -1},
		"credit is NaN": {Item: "q", Credit: math.NaN()},
		"neither":       {Concepts: []string{""}},
		"year 57971":    {Item: "q", At: time.Unix(1767225600000, 0).UTC()}, // milliseconds taken for seconds
		"older":         {Item: "q", At: first.At.Add(-time.Second)},
	} {
		if _, err := student.Update(a); err == nil || !strings.Contains(err.Error(), cause) ||
			errors.Is(err, ErrOutOfOrder) != (cause == "older") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	if !reflect.DeepEqual(attempting(t, student, second), attempting(t, tracker.NewStudent(), first, second)) {
		t.Error("a refused attempt left a trace")
	}
}

func TestWorkWithNoTimeTakesANeighboursDay(t *testing.T) {
	tracker, _ := classTracker(t)
	standings := func(times ...time.Time) []Standing {
		student := tracker.NewStudent()
		for _, at := range times {
			attempting(t, student, Attempt{Item: "q", Concepts: []string{"new", "new"}, Credit: 1, At: at})
		}
		return student.Masteries(morning.AddDate(1, 0, 0))
	}
	want := standings(morning, morning.Add(time.Minute), morning.Add(time.Hour))
	if got := standings(time.Time{}, morning, time.Time{}); !reflect.DeepEqual(got, want) || want[0].FadedBy == 0 ||
		want[0].Attempts != 3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnItemsConceptsCanBeLookedUp(t *testing.T) {
	tracker, next := classTracker(t)
	if a := next(); !reflect.DeepEqual(tracker.ConceptsOf(a.Item), a.Concepts) || len(tracker.ConceptsOf("new")) > 0 {
		t.Errorf("%s has the concepts %v", a.Item, tracker.ConceptsOf(a.Item))
	}
}

func TestLoadSaysWhatAFileLacks(t *testing.T) {
	type record struct{ Task string }
	type model struct {
		Record          record
		Content, Course []byte
	}
	content, _ := new(Model).Encode()
	for cause, m := range map[string]model{
		"no mastery model": {record{"tracing"}, content, nil},
		"export it again":  {record{"mastery"}, content, nil},
		"time/tzdata":      {record{"mastery"}, content, Course{Timezone: "Nowhere"}.Encode()},
	} {
		var file bytes.Buffer
		if err := exported.Write(&file, []model{m}); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(&file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func BenchmarkStudent(b *testing.B) {
	tracker, next := classTracker(b)
	after := func(attempts int) *Student {
		student := tracker.NewStudent()
		for range attempts {
			attempting(b, student, next())
		}
		return student
	}
	attempt := next()
	for _, history := range []int{10, 1_000_000} {
		b.Run(fmt.Sprint("update, history of ", history), func(b *testing.B) {
			student := after(history)
			for n := 1; b.Loop(); n++ {
				if attempting(b, student, next()); n == history { // so that a short history stays short
					student, n = tracker.NewStudent(), 0
				}
			}
		})
	}
	student := after(1000)
	b.Run("mastery", func(b *testing.B) {
		for b.Loop() {
			student.Mastery(attempt.Concepts[0], morning.AddDate(900, 0, 0))
		}
	})
	b.Run("predict", func(b *testing.B) {
		for b.Loop() {
			student.Predict(attempt.Item, "", morning.AddDate(900, 0, 0))
		}
	})
}
