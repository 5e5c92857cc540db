package review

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
	vocabulary, triples := len(newSet(phrases(words, 1))), phrases(words, 3)
	return vocabulary*vocabulary <= 2*len(words) || float64(len(newSet(triples))) < (1-repeatedShare)*float64(len(triples))
}

// isKeywordList is true of the script's words without its grammar: few function words, and
// neighbours that are not neighbours there.
func (r *Reader) isKeywordList(q Question, words []word) bool {
	if len(words) < shortestList || q.wantsList {
		return false
	}
	share := r.grammar.glue.shareOf(phrases(words, 1))
	if len(words) >= longList && share < glueShare/8 {
		return true
	}
	return share <= glueShare/2 && q.words.shareOf(phrases(words, 1)) >= 0.8 && q.pairs.shareOf(phrases(words, 2)) <= 0.5
}

// shareOf is the share of ids that s has.
func (s set) shareOf(ids []uint32) float64 {
	var found float64
	for _, id := range ids {
		if s.has(id) {
			found++
		}
	}
	return found / float64(max(len(ids), 1))
}
