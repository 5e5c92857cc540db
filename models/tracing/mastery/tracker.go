package mastery

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"tracebook/models/exported"
)

// Tracker is an exported model, ready to follow students in memory. Goroutines may share it.
type Tracker struct {
	model          *Model
	concepts       map[string]*Concept
	items          map[string]*Item
	unknownConcept Concept
	unknownItem    Item
	tags           map[string][]string // concepts, by Item.ID
	zone           *time.Location
	thresholds     Thresholds
	bank           bank
}

// Load reads the mastery model from a file that 'tracebook models export' wrote.
func Load(file io.Reader) (*Tracker, error) {
	content, encoded, err := exported.Find(file, "mastery")
	if err != nil {
		return nil, err
	}
	if encoded == nil {
		return nil, errors.New("the model file is from an earlier release, and lacks the items' concepts; export it again")
	}
	model, err := Decode(content)
	if err != nil {
		return nil, err
	}
	var course Course
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&course); err != nil {
		return nil, fmt.Errorf("the model file is damaged: %w", err)
	}
	return newTracker(model, course)
}

func newTracker(m *Model, course Course) (*Tracker, error) {
	zone, err := time.LoadLocation(course.Timezone)
	if err != nil {
		return nil, fmt.Errorf("the model's time zone: %w; import time/tzdata if this system has no zones", err)
	}
	t := &Tracker{
		model: m, concepts: map[string]*Concept{}, items: map[string]*Item{}, tags: map[string][]string{},
		zone: zone, thresholds: course.Thresholds, bank: newBank(m, course.Tags),
	}
	t.unknownConcept, t.unknownItem = m.unknown()
	for i := range m.Concepts {
		t.concepts[m.Concepts[i].ID] = &m.Concepts[i]
	}
	for i := range m.Items {
		t.items[m.Items[i].ID] = &m.Items[i]
	}
	for _, tag := range course.Tags {
		t.tags[tag.Item] = append(t.tags[tag.Item], tag.Concept)
	}
	return t, nil
}

// Zone is the project's time zone, whose midnights part the days.
func (t *Tracker) Zone() *time.Location { return t.zone }

// ConceptsOf lists the concepts that the model knows an item by, in order of id.
func (t *Tracker) ConceptsOf(item string) []string {
	return conceptSet(t.bank.items[item].concepts)
}

// conceptSet is a sorted copy, with no blank and no repeat.
func conceptSet(ids []string) []string {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" })
	slices.Sort(ids)
	return slices.Compact(ids)
}
