package html

import (
	"encoding/json"
	"html/template"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

func newPageData() *pageData {
	return &pageData{Lists: map[string]*pageList{}, indexes: map[string]int{}}
}

// collector starts the list that a query is named for. It adds rows until one, with the texts that it brings, is over
// the budget.
func (d *pageData) collector(query string, budget int) func(arrow.RecordBatch) error {
	list := &pageList{}
	d.Lists[query[strings.LastIndexAny(query, "/:")+1:]] = list
	return func(batch arrow.RecordBatch) error {
		rows := array.RecordToStructArray(batch)
		defer rows.Release()
		list.Shape = shape(rows.DataType())
		for i := 0; i < rows.Len() && budget >= 0; i++ {
			known := len(d.Texts)
			row, err := json.Marshal(d.value(rows, i))
			if err != nil {
				return err
			}
			brought, _ := json.Marshal(d.Texts[known:]) // strings always encode
			if budget -= len(row) + len(brought); budget >= 0 {
				list.Rows = append(list.Rows, row)
				continue
			}
			for _, text := range d.Texts[known:] {
				delete(d.indexes, text)
			}
			d.Texts = d.Texts[:known]
		}
		return nil
	}
}

// value is a cell without its field names, and with indexes for its texts.
func (d *pageData) value(column arrow.Array, row int) any {
	if column.IsNull(row) {
		return nil
	}
	values := []any{}
	switch column := column.(type) {
	case *array.String:
		return d.index(column.Value(row))
	case *array.Struct:
		for field := range column.NumField() {
			values = append(values, d.value(column.Field(field), row))
		}
	case *array.List:
		start, end := column.ValueOffsets(row)
		for i := start; i < end; i++ {
			values = append(values, d.value(column.ListValues(), int(i)))
		}
	default:
		return column.GetOneForMarshal(row)
	}
	return values
}

func (d *pageData) index(text string) int {
	index, isKnown := d.indexes[text]
	if !isKnown {
		text = strings.Clone(text) // it points into the batch
		index = len(d.Texts)
		d.indexes[text] = index
		d.Texts = append(d.Texts, text)
	}
	return index
}

// shape tells page/data.js how to undo value.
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

// JSON is safe inside a script element, because json.Marshal escapes <, > and &.
func (d *pageData) JSON() (template.JS, error) {
	text, err := json.Marshal(d)
	return template.JS(text), err
}
