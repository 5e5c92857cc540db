package review

import "tracebook/internal/text"

const (
	shortestList = 3
	longList     = 20 // so many words with hardly a function word are a list, whatever the script says
)

// isPadded is true of a word said many times running, of text that is largely said twice,
// and of few words in many orders.
func (q Question) isPadded(words []word) bool {
	const longestRun, fewestWords, repeatedShare = 5, 12, 0.45
	for i, run := 1, 1; i < len(words); i++ {
		if run++; words[i].id != words[i-1].id {
			run = 1
		}
		if run > longestRun {
			return true
		}
	}
	if len(words) < fewestWords || q.wantsRepeats {
		return false
	}
	vocabulary, triples := len(text.NewSet(ngrams(words, 1))), float64(len(text.NewSet(ngrams(words, 3))))
	return vocabulary*vocabulary <= 2*len(words) || triples < (1-repeatedShare)*float64(len(words)-2)
}

// isKeywordList is true of the script's words without its grammar: few function words, and
// neighbours that are not neighbours there.
func (an *Analyzer) isKeywordList(q Question, words []word) bool {
	if len(words) < shortestList || q.wantsList {
		return false
	}
	share := shareOf(an.stopWords.Commonest, ngrams(words, 1))
	return len(words) >= longList && share < commonestShare/8 ||
		share <= commonestShare/2 && shareOf(q.words, ngrams(words, 1)) >= 0.8 && shareOf(q.pairs, ngrams(words, 2)) <= 0.5
}
