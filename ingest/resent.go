package ingest

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
)

// So many of a copy's rows are looked for, evenly spread.
const sampledRows = 100

// hasComeAgain tells a file that was mended from one that the next export merely replaced. Mending changes a row's
// form, so a row has come again if a later file has one with the words and numbers of each of its cells.
func (l *loader) hasComeAgain(d merge.Delivery, kept *input, candidates []*input) bool {
	sample, isTable := l.sample(kept)
	if isTable && len(sample) == 0 {
		return true // it had nothing to lose
	}
	start := prefixesOf([]merge.Delivery{{DeliveryID: d.DeliveryID, Bytes: kept.Bytes, Fingerprint: kept.Fingerprint}})
	// A row or two may have been the fault. Of a file that was loaded in part, many may.
	allowed := max(min(1, len(sample)-1), len(sample)/20)
	if d.Problem == "" {
		allowed = len(sample) / 2
	}
	for _, in := range candidates {
		if in.Fingerprint == "" {
			continue
		}
		if start.continuedBy(in) != 0 {
			return true
		}
		if len(sample) > 0 {
			l.eachRow(in, func(_ *schema.Layout, cells []string) {
				if len(sample) > allowed {
					later := wordsByCell(cells)
					sample = slices.DeleteFunc(sample, later.includes)
				}
			})
			if len(sample) <= allowed {
				return true
			}
		}
	}
	return false
}

// sample gives the words of some rows, without the cells that mending would replace, and whether the file is a table.
func (l *loader) sample(in *input) (rows []rowWords, isTable bool) {
	count, step := 0, 1
	isTable = l.eachRow(in, func(layout *schema.Layout, cells []string) {
		if count++; (count-1)%step != 0 {
			return
		}
		isUsable := layout.Check() == nil
		lasting := slices.Clone(cells)
		for i, text := range cells {
			meaning := layout.Meaning(i)
			if cell.IsListed("position correct score max_score", meaning) && isUsable || cell.IsRounded(text) ||
				meaning == "" && isUsable && i != layout.Clock || meaning == "answered_at" && !cell.HasDigit(text) ||
				meaning == "answer_id" && l.Folder == schema.Answers {
				lasting[i] = ""
			}
		}
		if rows = append(rows, wordsByCell(lasting)); len(rows) == 2*sampledRows {
			for i := range sampledRows {
				rows[i] = rows[2*i]
			}
			rows, step = rows[:sampledRows], 2*step
		}
	})
	return rows, isTable
}

// eachRow visits the rows that hold anything, as far as they can be read, and reports whether all could.
func (l *loader) eachRow(in *input, visit func(*schema.Layout, []string)) bool {
	f, err := l.openBytes(in)
	if err != nil {
		return false
	}
	defer f.Close()
	table, err := f.Table()
	if errors.Is(err, format.ErrExtension) || err != nil && strings.EqualFold(path.Ext(f.Name), ".txt") {
		table, err = format.Delimited(f)
	}
	if err != nil || table.Header == nil {
		return err == nil
	}
	if table.Lenient != nil {
		table.Rows = table.Lenient
	}
	layout, isWhole := f.Layout(table.Header), true
	err = table.Rows(func(row format.Row) error {
		if isWhole = isWhole && row.Err == nil; !cell.IsBlank(row.Cells) {
			visit(layout, row.Cells)
		}
		return nil
	})
	return err == nil && isWhole
}

// rowWords are the sorted words and numbers of each cell of a row.
type rowWords [][]string

// Letters outside ASCII are left out, as a wrong encoding garbles them. A time of day is kept apart from the numbers of
// its date, or 1 March at 10:02 would pass for 2 March at 10:01.
var wordOrNumber = regexp.MustCompile(`[1-9]?\d:\d\d|:\d\d|[a-z]+|[1-9]\d*`)

func wordsByCell(cells []string) rowWords {
	return cell.Map(cells, func(text string) []string {
		words := slices.DeleteFunc(wordOrNumber.FindAllString(strings.ToLower(text), -1), func(word string) bool {
			return word == "0:00" || word == ":00" // an export may leave these out
		})
		slices.Sort(words)
		return words
	})
}

// includes reports whether each cell of an earlier row is within one of this row's. A row that was never split into
// cells may be spread over all.
func (row rowWords) includes(earlier rowWords) bool {
	if len(earlier) == 1 {
		return hasAll(slices.Sorted(slices.Values(slices.Concat(row...))), earlier[0])
	}
	return !slices.ContainsFunc(earlier, func(sought []string) bool {
		return !slices.ContainsFunc(row, func(words []string) bool { return hasAll(words, sought) })
	})
}

// hasAll reports whether some sorted words include others, each as often.
func hasAll(words, others []string) bool {
	for _, other := range others {
		i, isFound := slices.BinarySearch(words, other)
		if !isFound {
			return false
		}
		words = words[i+1:]
	}
	return true
}
