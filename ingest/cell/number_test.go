package cell

import "testing"

func TestSpellingsOfANumber(t *testing.T) {
	for text, want := range map[string]float64{"2,5": 2.5, "0,125": 0.125, "1.234,5": 1234.5, "1,234.5": 1234.5,
		"1,234,567": 1234567, "1 234": 1234, "1e3": 1000} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q: %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"1,234", "inf", "1,2,3"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q: %v", text, got)
		}
	}
}
