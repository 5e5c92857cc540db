package mastery

import (
	"bytes"
	"encoding/gob"
)

// Course is what a Tracker needs of a project besides its model. It says nothing of any student.
type Course struct {
	Timezone   string
	Thresholds Thresholds
	Tags       []Tag
}

// Tag is a concept that the project's files give an item or a written question.
type Tag struct {
	Item, Concept string // Item is as in Item.ID
	IsListed      bool   // in data/items, so that the item can be predicted before anyone has tried it
}

// Thresholds are the settings that part the levels.
type Thresholds struct {
	MinAttempts, StuckAttempts                    int
	StrugglingBelow, MasteredFrom, WidestInterval float64
}

// Encode returns the bytes that Load reads.
func (c Course) Encode() []byte {
	var content bytes.Buffer
	_ = gob.NewEncoder(&content).Encode(c) // these types cannot fail
	return content.Bytes()
}
