package review

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// negationsIn returns a language's words of denial, with all those in other letters than Latin:
// no language mistakes them, so a course in Chinese or Arabic needs no setting to have them found.
func negationsIn(language string) string {
	all := strings.Fields(strings.Join(slices.Sorted(maps.Values(negations)), " "))
	foreign := slices.DeleteFunc(all, func(word string) bool {
		return strings.ContainsFunc(word, func(letter rune) bool { return unicode.Is(unicode.Latin, letter) })
	})
	if language == "none" {
		foreign = append(foreign, negations["english"])
	}
	return negations[language] + " " + strings.Join(foreign, " ")
}

// negations are each language's words of denial. Negation by an affix is not seen.
var negations = map[string]string{
	"arabic": "لا لم لن ليس ليست غير بدون",
	"danish": "ikke ingen intet aldrig uden",
	"dutch":  "niet geen nooit niets zonder",
	"english": "not no never none neither nor without cannot can't won't don't doesn't didn't isn't aren't wasn't weren't " +
		"hasn't haven't hadn't couldn't wouldn't shouldn't mustn't dont doesnt didnt isnt arent wasnt werent cant wont",
	"finnish":    "ei eivät en et emme ette eikä ilman",
	"french":     "pas jamais aucun aucune rien ni sans",
	"german":     "nicht kein keine keinen keinem keiner keines nie niemals nichts ohne",
	"hungarian":  "nem ne sem nincs nincsenek soha nélkül",
	"irish":      "ní níl níor nach gan",
	"italian":    "non mai nessun nessuno nessuna niente senza",
	"norwegian":  "ikke ikkje ingen intet aldri uten",
	"portuguese": "não nunca nenhum nenhuma nem sem",
	"romanian":   "nu niciun nicio niciodată nici fără",
	"russian":    "не нет ни никогда без",
	"spanish":    "no nunca ningún ninguno ninguna ni sin tampoco",
	"swedish":    "inte ej ingen inget inga aldrig utan",
	"tamil":      "இல்லை அல்ல இல்லாமல்",
	"turkish":    "değil değildir yok yoktur hiç asla",
	"none":       "不 没 沒 नहीं nie không tidak 안",
}
