package format

import (
	"bytes"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tracebook/ingest/cell"
)

// mergedRange is a merged cell. Its lines count from 1, and its columns from 0.
type mergedRange struct {
	top, bottom, left, right int
	text                     string
}

var mergeCell = regexp.MustCompile(`mergeCell\s[^>]*?ref=["']([A-Z]+\d+):([A-Z]+\d+)`)

// mergedRanges are a sheet's, from the top. They are taken from its XML, since excelize would unpack every cell first.
func mergedRanges(book *excelize.File, sheet string) (ranges []mergedRange) {
	content := sheetXML(book, sheet)
	start := bytes.Index(content, []byte("mergeCells"))
	if start < 0 {
		return nil
	}
	for _, corners := range mergeCell.FindAllSubmatch(content[start:], -1) {
		left, top, ofFirst := excelize.CellNameToCoordinates(string(corners[1]))
		right, bottom, ofLast := excelize.CellNameToCoordinates(string(corners[2]))
		if ofFirst == nil && ofLast == nil {
			ranges = append(ranges, mergedRange{top: top, bottom: bottom, left: left - 1, right: right - 1})
		}
	}
	slices.SortFunc(ranges, func(a, b mergedRange) int { return a.top - b.top })
	return ranges
}

func sheetXML(book *excelize.File, name string) []byte {
	part := func(name string) []byte {
		stored, _ := book.Pkg.Load(name)
		content, _ := stored.([]byte)
		return content
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	_ = xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) // excelize has found the sheets by it
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if sheet.Name == name && sheet.ID == link.ID {
				return part(path.Join("xl", strings.TrimPrefix(link.Target, "/xl/")))
			}
		}
	}
	return nil
}

// merges gives the cells of a sheet's rows, in turn, the values of the merged cells that cover them.
type merges struct {
	ahead, open []mergedRange
	headerLine  int // 0 while it is sought, and -1 if there is none
}

// fill leaves a row that has nothing of its own empty, or a row merged with the next would count twice. A heading
// covers no data, and neither it nor a row's label, such as Total, is spread sideways.
func (m *merges) fill(cells []string, line int) []string {
	label := slices.IndexFunc(cells, func(text string) bool { return text != "" })
	for ; len(m.ahead) > 0 && m.ahead[0].top <= line; m.ahead = m.ahead[1:] {
		r := m.ahead[0]
		if r.text = cell.At(cells, r.left); m.headerLine == 0 || r.top == m.headerLine || r.left == label {
			r.right = r.left
		}
		if r.top <= m.headerLine {
			r.bottom = min(r.bottom, m.headerLine)
		}
		m.open = append(m.open, r)
	}
	m.open = slices.DeleteFunc(m.open, func(r mergedRange) bool { return r.bottom < line || r.text == "" })
	if label < 0 {
		return cells
	}
	for _, r := range m.open {
		cells = append(cells, make([]string, max(0, r.right+1-len(cells)))...)
		for i := r.left; i <= r.right; i++ {
			cells[i] = r.text
		}
	}
	return cells
}
