// Package mastery estimates what a student knows of each concept, with a Bayesian filter.
//
// A student's skill on a concept is a logit. It starts from the concept's level plus the student's
// ability, and moves between attempts. Each attempt's share of the marks is evidence about it, given
// the item's difficulty. The belief is kept as a mixture of three Gaussians (assumed-density
// filtering): the student does not learn from practice, learns gradually, or has also made a leap.
// docs/background/mastery.md describes the model for its users.
//
// A service starts from Load; see docs/reference/go.md. The nightly job uses Sample and Filter.
package mastery

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
)

// Catalog names what observations refer to by number.
type Catalog struct{ Concepts, Items []string }

// Observation is one attempt on one concept. An attempt with several concepts has one for each, side by side.
type Observation struct {
	Attempt       int32 // rises through a student's history
	Sitting       int32 // rises too, but attempts that have the very same time share one
	Concept, Item int32
	Day           int32   // since 1970, or NoDay; it never falls within a history
	Credit        float32 // the share of the marks earned
	IsUnnamed     bool    // the log names no item, so Item stands for any of the concept's
}

// Model is a fitted filter, apart from any catalog.
type Model struct {
	Shared   Parameters // also those of a concept that the model has not met
	Concepts []Concept
	Items    []Item
	// LessonSpread is the standard deviation of a whole class's move from one period to the next.
	LessonSpread float64
}

// Concept is what was fitted for one concept.
type Concept struct {
	ID         string
	Parameters Parameters
	// Periods rise, and are days or, in a log with no times, stretches of practice. Levels says how far
	// everyone's skill stood from Start in each.
	Periods []int32
	Levels  []float64
	// Ordinary is the mean difficulty of the items that had been set by the end of each period. A student's mastery
	// is read at that of their own last period, so that items which they never saw do not move it.
	Ordinary []float64
	// LevelVariance is how uncertain the latest level and the items' difficulties are. It widens every student's interval.
	LevelVariance float64
	// PartialShare is the share of attempts that were at items marked with partial credit.
	PartialShare float64
}

// Item is what was fitted for one item.
type Item struct {
	ID                   string
	Difficulty, Variance float64
	Attempts             int32
	IsPartial            bool // someone has earned part of its marks
	IsUnnamed            bool // it stands for any of a concept's items
	Concepts             []string
}

// formatVersion changes when an earlier release would read a stored model wrongly.
const formatVersion = 1

// Encode returns the bytes to store.
func (m *Model) Encode() ([]byte, error) {
	var content bytes.Buffer
	encoder := gob.NewEncoder(&content)
	err := errors.Join(encoder.Encode(formatVersion), encoder.Encode(m))
	return content.Bytes(), err
}

// Decode reads what Encode wrote.
func Decode(content []byte) (*Model, error) {
	decoder, version, m := gob.NewDecoder(bytes.NewReader(content)), 0, &Model{}
	if err := decoder.Decode(&version); err != nil {
		return nil, err
	}
	if version > formatVersion {
		return nil, fmt.Errorf("the mastery model has format %d and this tracebook reads up to %d; upgrade tracebook",
			version, formatVersion)
	}
	return m, decoder.Decode(m)
}

// For returns a copy whose concepts and items are those of a catalog, in its order.
func (m *Model) For(catalog Catalog) *Model {
	concept, item := m.unknown()
	return &Model{
		Shared: m.Shared, LessonSpread: m.LessonSpread,
		Concepts: arrange(m.Concepts, catalog.Concepts, concept, func(c *Concept) *string { return &c.ID }),
		Items:    arrange(m.Items, catalog.Items, item, func(it *Item) *string { return &it.ID }),
	}
}

// unknown stands for what the model has not met, which is taken to be ordinary, and is uncertain.
func (m *Model) unknown() (Concept, Item) {
	concept := Concept{Parameters: m.Shared, Levels: []float64{0}, Ordinary: []float64{0}}
	concept.Parameters[Spread] = math.Hypot(m.Shared[Spread], conceptSpread)
	for _, known := range m.Concepts {
		concept.PartialShare += known.PartialShare / float64(len(m.Concepts))
	}
	return concept, Item{Variance: usualItemSpread * usualItemSpread}
}

func arrange[T any](known []T, ids []string, unknown T, idOf func(*T) *string) []T {
	places := make(map[string]int, len(known))
	for i := range known {
		places[*idOf(&known[i])] = i
	}
	arranged := make([]T, len(ids))
	for i, id := range ids {
		arranged[i] = unknown
		if place, isKnown := places[id]; isKnown {
			arranged[i] = known[place]
		}
		*idOf(&arranged[i]) = id
	}
	return arranged
}
