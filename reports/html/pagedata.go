package html

import (
	"context"
	"encoding/json"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/reports/marts"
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
	for _, table := range []string{"page/page_concepts", "page/page_classes", "page/page_people"} { // which the lists share
		if err := db.BuildTemporary(ctx, table, params...); err != nil {
			return nil, err
		}
	}
	t, err := store.Row[totals](ctx, db, "page/totals")
	if err != nil {
		return nil, err
	}

	data := newPageData()
	data.Totals, data.StrugglingBelow, data.MasteredFrom = t, j.Settings.Mastery.StrugglingBelow,
		j.Settings.Mastery.MasteredFrom
	for _, list := range []struct {
		name   string
		source int64 // without any, the query is not worth planning
		budget int
	}{
		{"page/classes", t.Classes, 1_200_000},
		{"page/concepts", t.Concepts, 500_000},
		{"page/students", t.Students, 5_000_000},
		{"page/groups", t.Groups, 300_000},
		{"page/calibration", t.Attempts, 10_000},
		{"page/stuck", t.Stuck, 200_000},
		{"page/review", t.Review, 1_000_000},
		{"page/unseen", t.Unseen, 130_000},
		{"page/stale", t.Stale, 130_000},
		{"page/changes", t.Changes, 130_000},
		{"page/items", t.Items, 100_000},
		{"page/comparison", t.Comparison, 100_000},
	} {
		parts, collect := []store.Params{nil}, data.collector(list.name, list.budget)
		if list.source == 0 {
			continue
		}
		if list.name == "page/students" {
			if parts, err = studentRanges(ctx, db); err != nil {
				return nil, err
			}
		}
		for _, part := range parts {
			if err := db.Batches(ctx, list.name, collect, append(params, part)...); err != nil {
				return nil, err
			}
		}
	}
	return data, nil
}

// studentRanges parts the page's students to fit in memory, since DuckDB can't spill their lists to disk.
func studentRanges(ctx context.Context, db *store.DB) (ranges []store.Params, err error) {
	const rowsPerStudent = 200 // of a slice, that take as much memory
	rows, err := marts.SliceSize(ctx, db)
	if err != nil {
		return nil, err
	}
	students, err := store.Row[int](ctx, db, "page/run:numbered_students")
	for first, size := 1, 1+int(rows)/rowsPerStudent; first <= students; first += size {
		ranges = append(ranges, store.Params{"first_student": first, "last_student": first + size - 1})
	}
	return ranges, err
}
