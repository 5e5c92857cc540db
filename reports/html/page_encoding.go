package html

import (
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// pageData is what a page's script draws. Each text stands once, and rows hold its index.
type pageData struct {
	facts   pageFacts
	lists   map[string]*pageList
	texts   []byte // as JSON, each followed by a comma
	indexes map[string]int
	fresh   []string // the texts that the latest row brought
}

// pageList is the first rows of one query of sql/page.
type pageList struct {
	shape         []byte
	rows          []byte // as JSON, each followed by a comma
	budget, total int
}

func newPageData() *pageData {
	return &pageData{lists: map[string]*pageList{}, indexes: map[string]int{}}
}

// start begins the list that a query is named for.
func (d *pageData) start(query string, budget int) *pageList {
	list := &pageList{budget: budget, shape: []byte("null")}
	d.lists[query[strings.LastIndexAny(query, "/:")+1:]] = list
	return list
}

// collector starts a list, and adds to it every row that it is given.
func (d *pageData) collector(query string, budget int) func(arrow.RecordBatch) error {
	list := d.start(query, budget)
	return func(batch arrow.RecordBatch) error {
		return collect(batch, func(int) (*pageData, *pageList) { return d, list })
	}
}

// collect hands each row of a batch to the list and page that place gives it.
func collect(batch arrow.RecordBatch, place func(row int) (*pageData, *pageList)) (err error) {
	rows := array.RecordToStructArray(batch)
	defer rows.Release()
	described, err := json.Marshal(shape(rows.DataType()))
	for row := range rows.Len() {
		d, list := place(row)
		list.shape = described
		d.add(list, rows, row)
	}
	return err
}

// add takes rows until one, with the texts that it brings, is over the list's budget.
func (d *pageData) add(list *pageList, rows arrow.Array, row int) {
	if list.total++; list.budget < 0 {
		return
	}
	rowsBefore, textsBefore := len(list.rows), len(d.texts)
	d.fresh = d.fresh[:0]
	list.rows = append(d.appendValue(list.rows, rows, row), ',')
	if list.budget -= len(list.rows) - rowsBefore + len(d.texts) - textsBefore; list.budget < 0 {
		list.rows, d.texts = list.rows[:rowsBefore], d.texts[:textsBefore]
		for _, text := range d.fresh {
			delete(d.indexes, text)
		}
	}
}

// appendValue writes a cell without its field names, and with indexes for its texts.
func (d *pageData) appendValue(to []byte, column arrow.Array, row int) []byte {
	if column.IsNull(row) {
		return append(to, "null"...)
	}
	switch column := column.(type) {
	case *array.Int32:
		return strconv.AppendInt(to, int64(column.Value(row)), 10)
	case *array.Int64:
		return strconv.AppendInt(to, column.Value(row), 10)
	case *array.String:
		return strconv.AppendInt(to, int64(d.index(column.Value(row))), 10)
	case *array.Struct:
		to = append(to, '[')
		for field := range column.NumField() {
			to = append(d.appendValue(to, column.Field(field), row), ',')
		}
	case *array.List:
		to = append(to, '[')
		start, end := column.ValueOffsets(row)
		for i, values := start, column.ListValues(); i < end; i++ {
			to = append(d.appendValue(to, values, int(i)), ',')
		}
	default:
		if plain, err := json.Marshal(column.GetOneForMarshal(row)); err == nil {
			return append(to, plain...)
		}
		return append(to, "null"...) // for NaN
	}
	return closed(to, ']')
}

// closed ends a list or an object, in place of any comma after its last element.
func closed(list []byte, bracket byte) []byte {
	if list[len(list)-1] == ',' {
		list = list[:len(list)-1]
	}
	return append(list, bracket)
}

func (d *pageData) index(text string) int {
	index, isKnown := d.indexes[text]
	if !isKnown {
		text, index = strings.Clone(text), len(d.indexes) // it points into the batch
		quoted, _ := json.Marshal(text)                   // strings always encode
		d.indexes[text], d.texts, d.fresh = index, append(append(d.texts, quoted...), ','), append(d.fresh, text)
	}
	return index
}

// shape tells page/data.js how to undo appendValue.
func shape(kind arrow.DataType) any {
	switch kind := kind.(type) {
	case *arrow.StringType:
		return "text"
	case *arrow.ListType:
		return map[string]any{"each": shape(kind.Elem())}
	case *arrow.StructType:
		var fields [][]any
		for _, field := range kind.Fields() {
			fields = append(fields, []any{field.Name, shape(field.Type)})
		}
		return map[string]any{"fields": fields}
	}
	return "plain"
}

// Totals are what the page's template shows of the data.
func (d *pageData) Totals() totals { return d.facts.Totals }

// JSON is safe inside a script element, because json.Marshal escapes <, > and &.
func (d *pageData) JSON() (template.JS, error) {
	facts, err := json.Marshal(d.facts)
	text := closed(append(fmt.Appendf(nil, `{"facts":%s,"texts":[`, facts), d.texts...), ']')
	text = append(text, `,"lists":{`...)
	for _, name := range slices.Sorted(maps.Keys(d.lists)) {
		list := d.lists[name]
		text = append(fmt.Appendf(text, `%q:{"shape":%s,"rows":[`, name, list.shape), list.rows...)
		text = append(closed(text, ']'), "},"...)
	}
	return template.JS(append(closed(text, '}'), '}')), err
}
