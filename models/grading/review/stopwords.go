package review

import "tracebook/internal/text"

// How much of running text each kind of word is taken to make up.
const functionShare, commonestShare = 1.0 / 3, 1.0 / 5

// StopWords are a language's frequent words, by id.
type StopWords struct {
	Function  text.Set[uint32] // say little
	Commonest text.Set[uint32] // of those: hardly a sentence does without
}

// FindStopWords counts the words of a course's first few texts. The language is one of text.Languages.
func FindStopWords(language string, texts []string) StopWords {
	const enoughWords = 50_000
	a, counts, total := NewAnalyzer(language, StopWords{}), map[uint32]int{}, 0
	for i := 0; i < len(texts) && total < enoughWords; i++ {
		for _, w := range a.words(text.Plain(texts[i])) {
			counts[w.id], total = counts[w.id]+1, total+1
		}
	}
	ids := text.ByFrequency(counts)
	covering := func(share float64) set {
		taken := 0
		for covered := 0; float64(covered) < share*float64(total); taken++ {
			covered += counts[ids[taken]]
		}
		return text.NewSet(ids[:taken])
	}
	return StopWords{covering(functionShare), covering(commonestShare)}
}
