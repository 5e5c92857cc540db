package review

import (
	"math"
	"slices"
)

const (
	leastShingles = 12  // runs of three words; with fewer, students agree by chance
	leastOverlap  = 0.6 // Jaccard's index
	// A pair at leastOverlap shares one of the bands, of two MinHashes each, 995 times in 1,000.
	bands      = 12
	bucketSize = 4
)

// MarkDuplicates flags both of each pair of one question's answers that are worded nearly alike,
// unless one student wrote both. An answer meets only a few others, so time is linear.
func MarkDuplicates(answers []Answer) {
	buckets := map[[3]uint32][]int{}
	for i := range answers {
		a := &answers[i]
		if len(a.shingles) < leastShingles {
			continue
		}
		var met []int
		for band := range uint32(bands) {
			key := [3]uint32{band, minHash(a.shingles, 2*band), minHash(a.shingles, 2*band+1)}
			bucket := buckets[key]
			met, buckets[key] = append(met, bucket...), append(bucket[max(len(bucket)-bucketSize+1, 0):], i)
		}
		slices.Sort(met)
		for _, j := range slices.Compact(met) {
			b := &answers[j]
			if (a.StudentID == "" || a.StudentID != b.StudentID) && isNearDuplicate(a.shingles, b.shingles) {
				a.resemble(b)
				b.resemble(a)
			}
		}
	}
}

func isNearDuplicate(a, b set) bool {
	shared := a.Count(b)
	return shared >= leastOverlap*(float64(len(a)+len(b))-shared)
}

func (a *Answer) resemble(other *Answer) {
	if a.Resembles == "" {
		a.Resembles, a.Flags = other.ID, append(a.Flags, NearDuplicate)
	}
}

func minHash(s set, seed uint32) uint32 {
	least := uint32(math.MaxUint32)
	for _, id := range s {
		hash := (id ^ seed*0x9e3779b1) * 0x85ebca6b
		least = min(least, (hash^hash>>15)*0xc2b2ae35)
	}
	return least
}
