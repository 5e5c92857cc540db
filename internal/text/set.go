package text

import (
	"cmp"
	"maps"
	"slices"
)

// Set is terms or n-grams, sorted, with each once.
type Set[T cmp.Ordered] []T

// NewSet leaves members as they are.
func NewSet[T cmp.Ordered](members []T) Set[T] {
	set := slices.Clone(members)
	slices.Sort(set)
	return slices.Compact(set)
}

// Has reports whether member is in s.
func (s Set[T]) Has(member T) bool {
	_, found := slices.BinarySearch(s, member)
	return found
}

// Without is the members that other lacks.
func (s Set[T]) Without(other Set[T]) Set[T] {
	return slices.DeleteFunc(slices.Clone(s), func(member T) bool {
		for len(other) > 0 && other[0] < member {
			other = other[1:]
		}
		return len(other) > 0 && other[0] == member
	})
}

// Count is how many of some members s has, repeats included.
func (s Set[T]) Count(members []T) (count float64) {
	for _, member := range members {
		if s.Has(member) {
			count++
		}
	}
	return count
}

// ByFrequency lists what was counted, the commonest first.
func ByFrequency[T cmp.Ordered](counts map[T]int) []T {
	return slices.SortedFunc(maps.Keys(counts), func(a, b T) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}
