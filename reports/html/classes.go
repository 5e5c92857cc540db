package html

import (
	"cmp"
	"context"
	"maps"
	"math"
	"os"
	"path/filepath"

	"github.com/apache/arrow-go/v18/arrow"
	"golang.org/x/sync/errgroup"

	"tracebook/internal/slicer"
	"tracebook/internal/store"
)

// classPage is what class.html shows. It has no message of the run, since one may quote another class's student.
type classPage struct {
	Page, Size                            int
	Path, Name, School, Subject, Teachers string
	Run                                   *page
	Data                                  *pageData
}

// writeClasses writes each class's own page, a range of classes at a time.
func (g *gatherer) writeClasses(ctx context.Context, r *renderer, run *page, folder string) error {
	classes, err := store.Rows[classPage](ctx, g.db, "page/scope:class_pages")
	if err != nil || len(classes) == 0 {
		return err
	}
	students, err := studentsAtOnce(ctx, g.db)
	if err = cmp.Or(err, os.MkdirAll(filepath.Join(folder, filepath.Dir(classes[0].Path)), 0o700)); err != nil {
		return err
	}
	var writing errgroup.Group
	writing.SetLimit(1) // one range is written while the next is read
	for _, some := range slicer.Cut(slicer.Size(students), classes, func(c classPage) int { return c.Size }) {
		if err = g.fill(ctx, some); err != nil {
			break
		}
		writing.Go(func() (err error) {
			for i := 0; i < len(some) && err == nil; i++ {
				some[i].Run = run
				err = r.render("class.html", filepath.Join(folder, some[i].Path), some[i])
				some[i].Data = nil
			}
			return err
		})
	}
	return cmp.Or(err, writing.Wait())
}

// fill gives consecutive classes their data.
func (g *gatherer) fill(ctx context.Context, classes []classPage) error {
	first, all := classes[0].Page, g.facts.Totals
	params := maps.Clone(g.params)
	maps.Copy(params, store.Params{
		"first_page": first, "last_page": first + len(classes) - 1, "first_student": 1, "last_student": math.MaxInt32,
		"list_limit": math.MaxInt32,
	})
	if err := g.db.Run(ctx, "page/scope:classes", params); err != nil {
		return err
	}
	for i := range classes {
		classes[i].Data = newPageData()
		classes[i].Data.facts = g.facts
		// Of the whole publication, a class's page knows only which inputs there are.
		classes[i].Data.facts.Totals = totals{
			Concepts: min(all.Concepts, 1), Attempts: min(all.Attempts, 1), Answers: min(all.Answers, 1),
			Roster: min(all.Roster, 1), HasDates: all.HasDates,
		}
	}
	for n, l := range listsOf(&all) {
		own := make([]*pageList, len(classes))
		for i, c := range classes {
			own[i] = c.Data.start(l.query, l.budget)
		}
		if !l.isOfClass || *l.source == 0 {
			continue
		}
		if err := g.db.Batches(ctx, l.query, func(batch arrow.RecordBatch) error {
			pages := store.Column[int64](batch, "page")
			return collect(batch, func(row int) (*pageData, *pageList) {
				return classes[int(pages[row])-first].Data, own[int(pages[row])-first]
			})
		}, params); err != nil {
			return err
		}
		for i, c := range classes {
			*listsOf(&c.Data.facts.Totals)[n].source = int64(own[i].total)
		}
	}
	return nil
}
