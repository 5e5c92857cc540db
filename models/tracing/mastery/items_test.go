package mastery

import "testing"

func TestAnyListOfConceptsStandsInForAnItem(t *testing.T) {
	items := map[string]bool{"a+b": true, "a|b": true, "a;b": true, `["a", "b"]`: true, "ab": false, "q1": false}
	for item, want := range items {
		if got := StandsIn(ItemPrefix+item, "a", 2); got != want {
			t.Errorf("%s: got %t", item, got)
		}
	}
}
