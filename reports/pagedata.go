package reports

import (
	"context"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// pageLimits bound what the queries of sql/page fetch, and so their cost and the size of any one row.
var pageLimits = store.Params{
	"student_limit": 5000,
	"attempt_limit": 600_000, // drawn for those students together
	"list_limit":    2000,
	"concept_limit": 60, // of one class or student
	"point_limit":   40, // of one line in a chart
	"name_limit":    80,
	"answer_limit":  1500,
}

// pageTables are the temporary tables that the lists share, in the order they are built.
var pageTables = []string{"page_concepts", "page_classes", "page_people"}

// totals is the row of sql/page/totals.sql.
type totals struct {
	Students, Classes, Concepts, Attempts                    int64
	Answers, UngradedAnswers, DoubtfulAnswers, Review        int64
	SetAside, Roster                                         int64
	Groups, Stuck, Stale, Changes, Unseen, Items, Comparison int64
	HasDates                                                 bool
}

// pageData is what the report's script draws. Each text stands once, in Texts, and rows hold its index.
type pageData struct {
	Totals          totals
	StrugglingBelow float64
	MasteredFrom    float64
	Lists           map[string]*pageList
	Texts           []string

	indexes map[string]int
}

// pageList is the first rows of one query of sql/page.
type pageList struct {
	Shape any
	Rows  []json.RawMessage
}

// gatherPageData reads the attached snapshot. Each list ends where its bytes run out, and the
// budgets add up to 8.8 MB, which keeps the page under 10 MB whatever the data.
func gatherPageData(ctx context.Context, j *job.Job) (*pageData, error) {
	db, err := j.DB.Connect() // its temporary tables go with it
	if err != nil {
		return nil, err
	}
	defer db.Close()
	params := []store.Params{pageLimits, {"row_limit": rowLimit, "text_limit": textLimit, "timezone": j.Settings.Timezone}}
	for _, table := range pageTables {
		if err := db.BuildTemporary(ctx, "page/"+table, params...); err != nil {
			return nil, err
		}
	}
	t, err := store.SelectOne[totals](ctx, db, sql.Text("page/totals"))
	if err != nil {
		return nil, fmt.Errorf("sql/page/totals.sql: %w", err)
	}

	data := &pageData{
		Totals: t, StrugglingBelow: j.Settings.Mastery.StrugglingBelow, MasteredFrom: j.Settings.Mastery.MasteredFrom,
		Lists: map[string]*pageList{}, indexes: map[string]int{},
	}
	for _, list := range []struct {
		name   string
		source int64 // without any, the query is not worth planning
		budget int
	}{
		{"classes", t.Classes, 1_200_000},
		{"concepts", t.Concepts, 500_000},
		{"students", t.Students, 5_000_000},
		{"groups", t.Groups, 300_000},
		{"calibration", t.Attempts, 10_000},
		{"stuck", t.Stuck, 200_000},
		{"review", t.Review, 1_000_000},
		{"unseen", t.Unseen, 130_000},
		{"stale", t.Stale, 130_000},
		{"changes", t.Changes, 130_000},
		{"items", t.Items, 100_000},
		{"comparison", t.Comparison, 100_000},
	} {
		data.Lists[list.name] = &pageList{}
		if list.source == 0 {
			continue
		}
		if err := db.Stream(ctx, sql.Text("page/"+list.name), data.collector(data.Lists[list.name], list.budget), params...); err != nil {
			return nil, fmt.Errorf("sql/page/%s.sql: %w", list.name, err)
		}
	}
	return data, nil
}

// collector adds rows to a list until one, with the texts that it brings, is over the budget.
func (d *pageData) collector(list *pageList, budget int) func(arrow.RecordBatch) error {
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
