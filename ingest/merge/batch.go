package merge

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"
	"sync"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// A batch is compared with the whole store, so it holds at least this share of what is stored.
// However many files come, their batches then read the store about five times in all.
const storeShare = 4

// statements names each folder's SQL. compare adds to the tables clashes and duplicate_counts; logs do so in slices.
var statements = map[string]struct{ facts, compare, store, undo string }{
	"logs":     {"logged_attempts", "", "staging/logs:store", ""},
	"answers":  {"answers", "staging/answers:compare", "staging/answers:store", "staging/answers:undo"},
	"ratings":  {"ratings", "staging/ratings:compare", "staging/ratings:store", "staging/ratings:undo"},
	"script":   {compare: "staging/script:compare", store: "staging/script:store"},
	"items":    {compare: "staging/items:compare", store: "staging/items:store"},
	"students": {compare: "staging/students:compare", store: "staging/students:store"},
	"corpus":   {store: "staging/corpus"},
}

var sqlTypes = map[cell.Kind]string{
	cell.Number: "double", cell.Share: "float", cell.Time: "timestamptz", cell.Boolean: "boolean",
}

// Batch is some files of one folder, which are staged and then stored together. Small files share a batch, since
// each costs a few queries and a sync.
type Batch struct {
	*Ledger
	First        int // the id of its first delivery
	Rows, Enough int // staged so far, and the number at which no further file should be

	Gone     []int // deliveries whose files have changed or gone
	IsReload bool  // its files replace all the folder's earlier ones

	files      []*Delivery
	folder     *schema.Folder
	staged     string // the table
	connection sync.Mutex
}

// Begin makes the staging tables of a folder.
func (l *Ledger) Begin(ctx context.Context, f *schema.Folder) (b *Batch, err error) {
	b = &Batch{Ledger: l, First: 1, Enough: math.MaxInt, folder: f, staged: "staged_" + f.Name}
	if len(l.Deliveries) > 0 {
		b.First += l.Deliveries[len(l.Deliveries)-1].DeliveryID
	}
	if f.IsFacts {
		b.Enough, err = b.count(ctx, statements[f.Name].facts)
		b.Enough = max(int(l.SliceSize)/2, b.Enough/storeShare, 1)
	}
	definition := "create or replace temp table " + b.staged + " (row_id bigint"
	for _, c := range f.Columns {
		if !c.IsUnstaged {
			definition += ", " + c.Name + " " + cmp.Or(sqlTypes[c.Kind], "text")
		}
	}
	return b, cmp.Or(err, l.DB.Exec(ctx, definition+")"), l.DB.Run(ctx, "staging/batch:begin"))
}

func (b *Batch) count(ctx context.Context, table string) (int, error) {
	return store.Row[int](ctx, b.DB, "staging/batch:count", store.Params{"table": table})
}

// Add gives a delivery its id.
func (b *Batch) Add(d *Delivery) {
	d.DeliveryID, d.Folder, d.IsPresent = b.First+len(b.files), b.folder.Name, true
	b.files, b.Deliveries = append(b.files, d), append(b.Deliveries, *d)
}

// File is the batch's delivery that has an id.
func (b *Batch) File(id int) *Delivery { return b.files[id-b.First] }

// Commit moves the staged rows of sound files into the folder's tables, and records every file.
// Only its last step writes to the store, in one transaction. The rest stays outside, since a
// transaction holds on to every temporary table that it drops.
func (b *Batch) Commit(ctx context.Context) error {
	storing, err := b.prepare(ctx)
	if err != nil {
		return err
	}
	steps := []string{"", storing, "staging/batch:store"}
	if b.IsReload {
		steps[0] = "staging/ledger:clear_folder"
	} else if len(b.Gone) > 0 {
		steps[0] = "staging/ledger:mark_gone"
	}
	params := store.Params{"folder": b.folder.Name, "ids": list(b.Gone), "has_set_aside": len(b.setAside()) > 0}
	type record struct {
		Delivery
		DeliveryID, RunID int32 // as in the table, since DuckDB's appender can cast no more than 2,048 rows
		Path              string
	}
	records := cell.Map(b.files, func(d *Delivery) record {
		return record{*d, int32(d.DeliveryID), int32(b.RunID), b.hide(d.Path)}
	})
	err = b.DB.Transaction(ctx, func() error {
		return cmp.Or(b.run(ctx, params, steps...),
			store.AppendRows(ctx, b.DB, "kept_out", b.newAnswers), store.AppendRows(ctx, b.DB, "deliveries", records))
	})
	b.newAnswers = nil
	return cmp.Or(err, b.end(ctx))
}

// run runs named statements in turn, but for those whose name is empty.
func (b *Batch) run(ctx context.Context, params store.Params, names ...string) (err error) {
	for _, name := range names {
		if name != "" && err == nil {
			err = b.DB.Run(ctx, name, params)
		}
	}
	return err
}

func (b *Batch) end(ctx context.Context) error {
	tables := strings.Fields(b.staged + ` staged_rejections staged_displacements clashes duplicate_counts merged_answers
		merged_ratings merged_script merged_items merged_students related_logs sorted_logs quiz_files student_keys
		repeat_counts corrections superseded_attempts tagged_attempts added_attempts taken_attempts other_versions`)
	return b.DB.Drop(ctx, cell.Map(tables, func(table string) string { return "temp." + table })...)
}

// prepare sets aside the files that clash, and names the statements that store the others.
func (b *Batch) prepare(ctx context.Context) (storing string, err error) {
	for {
		if err := b.Unstage(ctx); err != nil || b.folder.IsFacts && b.Rows == 0 {
			return "", err
		}
		if isPlain, err := b.isPlain(ctx); isPlain || err != nil {
			return "staging/plain_logs:store", err
		}
		params := store.Params{"first": b.First}
		if err = b.run(ctx, params, "staging/batch:begin_comparing", statements[b.folder.Name].compare); err != nil {
			return "", err
		} else if b.folder == schema.Logs {
			err = b.compareLogs(ctx)
		}
		var clashes []Clash
		if err := cmp.Or(err, store.Fill(ctx, b.DB, &clashes, "staging/batch:first_clashes", params)); err != nil {
			return "", err
		} else if len(clashes) == 0 {
			break
		}
		for _, c := range clashes {
			b.SetAside(c)
		}
	}
	counts, err := store.Rows[Delivery](ctx, b.DB, "staging/batch:duplicate_counts")
	for _, count := range counts {
		b.File(count.DeliveryID).RowsDuplicate += count.RowsDuplicate
	}
	return statements[b.folder.Name].store, err
}

// Clash is a staged row that can't be told from an earlier one.
type Clash struct {
	DeliveryID, Line               int
	Reason                         string
	EarlierDeliveryID, EarlierLine int
}

// SetAside sets aside the file that has a clash.
func (b *Batch) SetAside(c Clash) {
	b.File(c.DeliveryID).SetAside(c.Line, c.Reason+"; compare "+Place(b.Find(c.EarlierDeliveryID).Path, c.EarlierLine))
}

func (b *Batch) setAside() (ids []int) {
	for _, d := range b.files {
		if d.Problem != "" {
			ids = append(ids, d.DeliveryID)
		}
	}
	return ids
}

// Unstage removes the rows of the files that stand set aside, and of any further deliveries.
func (b *Batch) Unstage(ctx context.Context, further ...int) (err error) {
	if ids := append(b.setAside(), further...); len(ids) > 0 {
		params := store.Params{"ids": list(ids)}
		theirs := "delete from " + b.staged + " where delivery_of(row_id) in (select unnest($ids::integer[]))"
		if err = cmp.Or(b.DB.Exec(ctx, theirs, params), b.DB.Run(ctx, "staging/batch:unstage", params)); err == nil {
			b.Rows, err = b.count(ctx, b.staged)
		}
	}
	return err
}

// list writes ids so that SQL can cast them to a list.
func list(ids []int) string { return "[" + strings.Join(cell.Map(ids, strconv.Itoa), ",") + "]" }
