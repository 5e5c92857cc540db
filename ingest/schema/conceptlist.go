package schema

import (
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

const maxLoneConcepts = 100_000

var (
	conceptCode  = regexp.MustCompile(`^[\pL\pN._:/-]*\d[\pL\pN._:/-]*$`) // such as 17 or 6.NS.A.1
	decimalComma = regexp.MustCompile(`^\d+,\d+$`)
	listPart     = regexp.MustCompile(`"[^"]*"|'[^']*'|\d+`)
	quotedList   = regexp.MustCompile(`^\[\s*(?:(?:` + listPart.String() + `)\s*,?\s*)+\]$`)

	// A semicolon in a name is followed by a space, ends an HTML entity, or stands in brackets.
	namesSemicolon = regexp.MustCompile(`;[\s\pZ]|&#?\w+;|[(\[][^)\]]*;`)
)

var isListMark = [256]bool{0x1f: true, ';': true, '|': true, ',': true, '[': true} // the first is ConceptSeparator

// mayBeList spares most cells the patterns.
func mayBeList(text string) bool {
	for i := range len(text) {
		if isListMark[text[i]] {
			return true
		}
	}
	return false
}

// listedConcepts gives the concepts in the cell of the row last parsed. They are parted only here, so that where the
// cell serves as the item, the item keeps its name.
func (p *Parser) listedConcepts() []string {
	text := p.row[p.concept].Text
	if strings.Contains(text, ConceptSeparator) || p.HasWholeConcepts ||
		!cell.IsListed("logs items assessments", p.folder.Name) {
		return strings.Split(text, ConceptSeparator)
	}
	concepts := slices.DeleteFunc(p.splitConcepts(text), cell.Label.IsMissing)
	if slices.Sort(concepts); len(concepts) == 0 {
		return []string{text}
	}
	if name := p.folder.Index("concept_name"); name >= 0 && len(concepts) > 1 {
		p.row[name] = cell.Value{} // it is not the name of each
	}
	return slices.Compact(concepts)
}

// splitConcepts takes a cell for a list if its parts are codes, are concepts of other rows, or are parted by semicolons
// as no sentence is.
func (p *Parser) splitConcepts(text string) []string {
	if text[0] == '[' && quotedList.MatchString(text) {
		return cell.Map(listPart.FindAllString(text, -1), func(part string) string { return strings.Trim(part, `"' `) })
	}
	for _, mark := range []string{";", "|", ","} {
		if !strings.Contains(text, mark) || decimalComma.MatchString(text) {
			continue
		}
		parts := slices.DeleteFunc(cell.Map(strings.Split(text, mark), cell.Tidy), isEmpty)
		all := func(test func(string) bool) bool { return !slices.Contains(cell.Map(parts, test), false) }
		if mark == ";" && !namesSemicolon.MatchString(text) || all(conceptCode.MatchString) ||
			mark != "," && all(func(part string) bool { return p.loneConcepts()[part] }) {
			return parts
		}
	}
	return []string{text}
}

// findLoneConcepts gives the concepts that have a cell to themselves.
func (p *Parser) findLoneConcepts() map[string]bool {
	isLone := map[string]bool{}
	p.anyRow(func(cells []string) bool {
		if text := p.text(cells, p.concept); !isLone[text] {
			isLone[strings.Clone(text)] = true
		}
		return len(isLone) >= maxLoneConcepts
	})
	return isLone
}
