package platform

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
)

// marks sums up what the students have in one column.
type marks struct {
	bare, stated, other int // numbers alone, marks that state their maximum, and texts that are neither
	percentages         int
	best                float64 // of the bare numbers
	outOf               float64 // what the stated ones are out of, or -1 if they differ
	isBinary            bool
}

func (g *gradebook) survey(at int) marks {
	m := marks{isBinary: true}
	g.cellsOf(at, func(text string) {
		switch points, maximum, ok := readMark(text); {
		case !ok && !isUnmarked(text):
			m.other++
		case !ok:
		case maximum == 0:
			m.bare, m.best, m.isBinary = m.bare+1, max(m.best, points), m.isBinary && (points == 0 || points == 1)
		case strings.HasSuffix(text, "%"):
			m.percentages++
		case cell.HasDigit(text):
			if m.stated++; m.outOf != 0 && m.outOf != maximum {
				maximum = -1
			}
			m.outOf = maximum
		default:
			m.stated++
		}
	})
	return m
}

// findQuestions works out which columns of a hand-made sheet are questions, and what each is out of.
func (g *gradebook) findQuestions(f *format.File) error {
	var unstated []*column
	isBinary := true
	for at, heading := range g.header.Cells {
		if slices.Contains([]int{g.person.id, g.person.first, g.person.last, g.classAt, g.dateAt}, at) {
			continue
		}
		q, err := g.newColumn(f, at, heading)
		if err != nil {
			return err
		} else if q == nil {
			continue
		}
		m := g.survey(at)
		switch {
		case q.name == "" && q.maximum > 0 && at > 0 && m.bare > 0:
			return g.errorAt(g.header.Line, "column %d has marks and no heading; give it one", at+1)
		case q.name == "":
			continue
		case q.maximum > 0:
		case m.bare+m.stated+m.percentages <= m.other,
			!looksLikeQuestion(heading) && m.bare == 0 && m.outOf == 0 && g.hasNumberedHeadings():
			continue // words, or nothing yet
		case m.bare > 0 && m.outOf > 0:
			q.maximum, q.source = m.outOf, "as other cells state"
		case m.bare > 0:
			unstated, isBinary = append(unstated, q), isBinary && m.isBinary
		}
		g.questions = append(g.questions, q)
	}
	g.dropSubtotals()
	unstated = slices.DeleteFunc(unstated, func(q *column) bool { return !slices.Contains(g.questions, q) })
	for _, q := range unstated {
		if !isBinary || slices.ContainsFunc(g.questions, func(other *column) bool { return other.maximum > 1 }) {
			return g.errorAt(g.header.Line, `nothing says what %s is out of; add a row "Out of" under the header, or head `+
				`the column "%s /4", or set input.max_scores in tracebook.yaml to {%q: 4}, where 0 leaves the column out`,
				quoted(q.name), q.name, q.item)
		}
		q.maximum, q.source = 1, "every mark is 0 or 1"
	}
	if len(g.questions) == 0 {
		g.findPercentages()
	}
	isNamed := map[string]bool{}
	for _, q := range g.questions {
		if isNamed[q.name] {
			return g.errorAt(g.header.Line, "two columns are named %s; rename or remove one", quoted(q.name))
		}
		isNamed[q.name] = true
	}
	return nil
}

// findPercentages takes the columns such as "Quiz 1 %" of a sheet that has no other marks.
func (g *gradebook) findPercentages() {
	for at, heading := range g.header.Cells {
		name := strings.TrimRight(heading, " (%)")
		if strings.Contains(heading, "%") && name != "" && !isSummary(name) {
			q := &column{at: at, name: name, item: g.name + QuizSeparator + name, maximum: 100, source: "a percentage"}
			if q.concept, q.date = cell.At(g.above[conceptRow], at), cell.At(g.above[dateRow], at); g.survey(at).best <= 1 {
				q.maximum = 1 // as a workbook stores it
			}
			g.questions = append(g.questions, q)
		}
	}
}

func (g *gradebook) hasNumberedHeadings() bool {
	return count(g.header.Cells, numberedHeading.MatchString) > 1
}

// newColumn reads what the settings, the heading and the rows beside it say. It gives nil for what is no question.
func (g *gradebook) newColumn(f *format.File, at int, heading string) (*column, error) {
	name, inHeading := splitHeading(heading)
	inRow, hasRow := readMaximum(cell.At(g.above[maximumRow], at))
	if parts := bracketedNumber.FindStringSubmatch(name); parts != nil && inHeading == "" {
		if number, _ := parseMark(parts[2]); !hasRow || number == inRow {
			name, inHeading = parts[1], parts[2]
		}
	}
	q := &column{
		at: at, name: name, item: g.name + QuizSeparator + name,
		concept: cell.At(g.above[conceptRow], at), date: cell.At(g.above[dateRow], at),
	}
	stated, hasHeading := parseMark(inHeading)
	_, isSet := f.MaxScores[q.item]
	isTopic := (hasHeading || hasRow) && q.concept != "" && !totalHeading.MatchString(name)
	switch {
	case isSet:
	case isAboutStudent(name) && !hasHeading && !hasRow || remarkHeading.MatchString(name) || isSummary(name) && !isTopic:
		return nil, nil
	case hasHeading && hasRow && stated != inRow:
		return nil, g.errorAt(g.header.Line, "%s is out of %s by its heading, and %s by the row of maximum marks; mend one",
			quoted(name), inHeading, cell.FormatNumber(inRow))
	case hasHeading:
		q.maximum, q.source = stated, "its heading"
	case hasRow:
		q.maximum, q.source = inRow, "the row of maximum marks"
	}
	if !g.applySetting(f, q) || q.maximum == 0 && (hasHeading || hasRow) {
		return nil, nil
	}
	return q, nil
}

// readMaximum reads 4, "/4" or "4 pts".
func readMaximum(text string) (float64, bool) {
	if maximum, ok := parseMark(strings.TrimSpace(strings.TrimPrefix(text, "/"))); ok {
		return maximum, true
	}
	_, maximum := splitHeading("Q " + text)
	return parseMark(maximum)
}

// applySetting lets input.max_scores state an item's maximum, or that of a quiz's questions which have none. It
// reports whether the column is still a question.
func (g *gradebook) applySetting(f *format.File, q *column) bool {
	maximum, isSet := statedMaximum(f, q.item, q.maximum > 0)
	if isSet {
		q.maximum, q.source = maximum, "input.max_scores"
	}
	return !isSet || maximum > 0
}

func statedMaximum(f *format.File, item string, isKnown bool) (float64, bool) {
	for name := item; ; {
		if maximum, isSet := f.MaxScores[name]; isSet {
			return maximum, true
		}
		end := strings.LastIndex(name, QuizSeparator)
		if end < 0 || isKnown {
			return 0, false
		}
		name = name[:end]
	}
}

// dropSubtotals finds the columns, such as "Section A", that add up their neighbours under any name.
func (g *gradebook) dropSubtotals() {
	const enoughRows = 8 // to believe it of a column that is numbered like a question
	for i := 0; i < len(g.questions); i++ {
		q := g.questions[i]
		if numberedHeading.MatchString(q.name) && len(g.rows) < enoughRows {
			continue
		}
		before := slices.Clone(g.questions[:i])
		slices.Reverse(before)
		if g.addsUp(q, before) || g.addsUp(q, g.questions[i+1:]) {
			g.questions = slices.Delete(g.questions, i, i+1)
			i--
		}
	}
}

// addsUp reports whether a column is, in every row, the sum of the first two or more of some others.
func (g *gradebook) addsUp(total *column, parts []*column) bool {
	const rounding = 0.011
	isSum := func(parts []*column) bool {
		sums := map[float64]bool{}
		for _, row := range g.rows {
			sum, _, ok := readMark(cell.At(row.Cells, total.at))
			if row.Err != nil || !ok {
				continue
			}
			sums[sum] = true
			for _, q := range parts {
				points, _, _ := readMark(cell.At(row.Cells, q.at))
				sum -= points
			}
			if math.Abs(sum) > rounding {
				return false
			}
		}
		return len(sums) > 2 || len(sums) > 0 && !looksLikeQuestion(total.name) && looksLikeQuestion(parts[0].name)
	}
	maximum := 0.0
	for i, q := range parts {
		if maximum += cmp.Or(q.maximum, 1); total.maximum > 0 && maximum > total.maximum+rounding {
			break
		}
		mayBeSum := total.maximum == 0 && !numberedHeading.MatchString(total.name) || math.Abs(maximum-total.maximum) < rounding
		if i > 0 && mayBeSum && isSum(parts[:i+1]) {
			return true
		}
	}
	return false
}
