package mastery

import "testing"

func TestAnyListOfConceptsStandsInForAnItem(t *testing.T) {
	for item, want := range map[string]bool{"a+b": true, "a|b": true, "a;b": true, `["a", "b"]`: true, "ab": false, "q1": false} {
		if got := StandsIn(ItemPrefix+item, "a", 2); got != want {
			t.Errorf("%s: got %t", item, got)
		}
	}
}
