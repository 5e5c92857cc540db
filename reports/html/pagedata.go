package html

import (
	"cmp"
	"context"
	"maps"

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
	"domain_limit":  14,
	"row_limit":     rowLimit,
	"text_limit":    textLimit,
}

// totals is the row of sql/page/totals.sql.
type totals struct {
	Students, Classes, Concepts, Attempts                    int64
	Answers, UngradedAnswers, DoubtfulAnswers, Review        int64
	SetAside, Roster, Forecasts, Accuracy                    int64
	Groups, Stuck, Stale, Changes, Unseen, Items, Comparison int64
	HasDates                                                 bool
}

// pageFacts is what a page's script knows beside its lists.
type pageFacts struct {
	Totals                        totals
	StrugglingBelow, MasteredFrom float64
	Timezone                      string
}

// list is one query of sql/page. It ends where its bytes run out, and the budgets add up to 9 MB, which keeps a page
// under 10 MB whatever the data.
type list struct {
	query     string
	source    *int64 // its total; without any, the query is not worth planning
	budget    int
	isOfClass bool // a class's page has it too
}

func listsOf(t *totals) []list {
	return []list{
		{"page/classes", &t.Classes, 1_200_000, true},
		{"page/concepts", &t.Concepts, 500_000, false},
		{"page/students", &t.Students, 5_000_000, true},
		{"page/groups", &t.Groups, 300_000, true},
		{"page/calibration", &t.Attempts, 10_000, false},
		{"page/stuck", &t.Stuck, 200_000, true},
		{"page/forecasts", &t.Forecasts, 180_000, true},
		{"page/accuracy", &t.Accuracy, 20_000, false},
		{"page/review", &t.Review, 1_000_000, true},
		{"page/unseen", &t.Unseen, 130_000, true},
		{"page/stale", &t.Stale, 130_000, true},
		{"page/changes", &t.Changes, 130_000, true},
		{"page/items", &t.Items, 100_000, false},
		{"page/comparison", &t.Comparison, 100_000, false},
	}
}

// gatherer reads the attached snapshot for the pages. Its connection holds the temporary tables that the lists share.
type gatherer struct {
	db     *store.DB
	facts  pageFacts
	params store.Params
}

func newGatherer(ctx context.Context, j *job.Job, db *store.DB) (g *gatherer, err error) {
	g = &gatherer{db: db, params: maps.Clone(pageLimits), facts: pageFacts{
		StrugglingBelow: j.Settings.Mastery.StrugglingBelow, MasteredFrom: j.Settings.Mastery.MasteredFrom,
		Timezone: cmp.Or(j.Settings.Timezone, "UTC"),
	}}
	g.params["timezone"] = g.facts.Timezone
	for _, table := range []string{"page/page_concepts", "page/page_classes", "page/scope:page_members"} {
		if err := db.BuildTemporary(ctx, table, g.params); err != nil {
			return nil, err
		}
	}
	if err := db.Run(ctx, "page/scope:everyone", g.params); err != nil {
		return nil, err
	}
	g.facts.Totals, err = store.Row[totals](ctx, db, "page/totals")
	return g, err
}

// wholeReport must come before any class's page.
func (g *gatherer) wholeReport(ctx context.Context) (*pageData, error) {
	data := newPageData()
	data.facts = g.facts
	ranges, err := studentRanges(ctx, g.db)
	for _, l := range listsOf(&g.facts.Totals) {
		parts, add := []store.Params{nil}, data.collector(l.query, l.budget)
		if l.query == "page/students" {
			parts = ranges
		}
		for i := 0; i < len(parts) && *l.source > 0 && err == nil; i++ {
			err = g.db.Batches(ctx, l.query, add, g.params, parts[i], store.Params{"first_page": 0})
		}
	}
	return data, err
}

// studentsAtOnce is how many students' lists fit in memory, since DuckDB can't spill them to disk.
func studentsAtOnce(ctx context.Context, db *store.DB) (int, error) {
	const rowsPerStudent = 200 // of a slice, that take as much memory
	rows, err := marts.SliceSize(ctx, db)
	return 1 + int(rows)/rowsPerStudent, err
}

func studentRanges(ctx context.Context, db *store.DB) (ranges []store.Params, err error) {
	size, err := studentsAtOnce(ctx, db)
	if err != nil {
		return nil, err
	}
	students, err := store.Row[int](ctx, db, "page/run:numbered_students")
	for first := 1; first <= students; first += size {
		ranges = append(ranges, store.Params{"first_student": first, "last_student": first + size - 1})
	}
	return ranges, err
}
