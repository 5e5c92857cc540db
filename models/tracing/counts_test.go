package tracing

import (
	"slices"
	"strings"
	"testing"
)

func TestPlacesMatchTheirNames(t *testing.T) {
	for place, name := range map[int]string{
		ItemEdge: "item_edge", ConceptEase: "concept_ease", ConceptPartial: "concept_partial",
		ConceptSurprise: "concept_surprise", StudentSurprise: "student_surprise",
	} {
		if KnownNames[place] != name {
			t.Errorf("place %d is %s, not %s", place, KnownNames[place], name)
		}
	}
	for place, name := range KnownNames {
		subject, _, _ := strings.Cut(name, "_")
		if slices.Contains([]string{"item", "sequel", "retry"}, subject) != (place < AboutItem) {
			t.Errorf("%s is on the wrong side of AboutItem", name)
		}
	}
}
