package mastery

import "strings"

// An Item's ID starts with one of these, since a log's item and a written question may have the same id.
const ItemPrefix, QuestionPrefix = "item ", "question "

// StandsIn tells whether an Item's ID is only the name that ingest gives an attempt whose log has none: its concept, or
// a list of several. It takes one of the attempt's concepts, and their number.
func StandsIn(item, concept string, concepts int) bool {
	rest, isNamed := strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(item, ItemPrefix), `["'`), concept)
	return concept != "" && isNamed && (rest == "" || strings.ContainsRune(`+;|,"'`, rune(rest[0])) && concepts > 1)
}

// ItemParameters is an item beside an ordinary item of one of its concepts. With no concept, it is beside a skill of 0.
type ItemParameters struct {
	ItemID, ConceptID    string
	Difficulty, Variance float64
	Attempts             int32
	IsPartial            bool
}

// ItemParameters lists each item that a log names, once for each of its concepts.
func (m *Model) ItemParameters() (all []ItemParameters) {
	ordinary := map[string]float64{}
	for _, c := range m.Concepts {
		last := len(c.Levels) - 1
		if ordinary[c.ID] = c.Ordinary[last]; c.ID == "" {
			ordinary[c.ID] = c.Parameters[Start] + c.Levels[last]
		}
	}
	for _, item := range m.Items {
		for _, concept := range item.Concepts {
			if id, isItem := strings.CutPrefix(item.ID, ItemPrefix); isItem && !item.IsUnnamed {
				all = append(all, ItemParameters{
					id, concept, item.Difficulty - ordinary[concept], item.Variance, item.Attempts, item.IsPartial,
				})
			}
		}
	}
	return all
}
