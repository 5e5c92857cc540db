package text

import (
	"slices"
	"testing"
	"testing/quick"
)

func TestSetsAgreeWithTheirMembers(t *testing.T) {
	if err := quick.Check(func(a, b []uint8) bool {
		before := slices.Clone(a)
		set, other := NewSet(a), NewSet(b)
		rest := set.Without(other)
		for n := range 256 {
			member := uint8(n)
			if set.Has(member) != slices.Contains(a, member) || rest.Has(member) != (set.Has(member) && !other.Has(member)) {
				return false
			}
		}
		return slices.Equal(a, before) && int(set.Count(a)) == len(a) && int(other.Count(set)) == len(set)-len(rest)
	}, nil); err != nil {
		t.Error(err)
	}
}
