package merge

import (
	"cmp"
	"context"
	"math"
	"slices"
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

// statements names a folder's SQL. compare adds to the tables clashes and duplicate_counts; logs do so in slices.
// Facts are rebuilt from their rows once those have been stored or retracted.
type statements struct{ facts, compare, store, rebuild, findByRow, findStaged, retract, narrow string }

var statementsOf = map[string]statements{
	"logs": {
		"logged_attempts", "", "staging/logs:store", "staging/logs:rebuild",
		"staging/logs:find_by_row", "staging/logs:find_staged", "staging/logs:retract", "staging/logs:narrow",
	},
	"answers": {
		"answers", "staging/answers:compare", "staging/answers:store", "staging/answers:rebuild",
		"staging/answers:find_by_row", "staging/answers:find_staged", "staging/answers:retract", "staging/answers:narrow",
	},
	"ratings": {
		"ratings", "staging/ratings:compare", "staging/ratings:store", "",
		"staging/ratings:find_by_row", "staging/ratings:find_staged", "staging/ratings:retract", "staging/ratings:narrow",
	},
	"script":      {compare: "staging/script:compare", store: "staging/script:store"},
	"items":       {compare: "staging/items:compare", store: "staging/items:store"},
	"students":    {compare: "staging/students:compare", store: "staging/students:store"},
	"concepts":    {compare: "staging/concepts:compare", store: "staging/concepts:store"},
	"assessments": {compare: "staging/assessments:compare", store: "staging/assessments:store"},
	"corpus":      {store: "staging/corpus"},
	"tables":      {store: "staging/tables:store"},
}

// temporaryTables are those that a folder's SQL leaves behind.
var temporaryTables = map[string]string{
	"logs": `blank_logs merging_students quiz_files related_logs sorted_logs student_keys said_before schools
		added_attempts new_rows changed_attempts repeated_rows repeat_counts rebuilt_attempts
		edited_files departed_attempts replacements withdrawn_concepts`,
	"answers":     "merged_answers changed_answers rebuilt_answers",
	"ratings":     "said_ratings merged_ratings new_ratings departed_ratings",
	"script":      "merged_script staged_questions",
	"items":       "merged_items",
	"students":    "merged_students named_students",
	"concepts":    "merged_concepts concept_links reached_concepts",
	"assessments": "merged_assessments",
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
	Resolved []int // deliveries whose files have been read again
	IsReload bool  // its files replace all the folder's earlier ones

	Revisions []schema.Revision // of the files that load

	files      []*Delivery
	restaged   []int
	span       store.Params // of the staged logs
	moves      []move
	surveys    map[string]survey // by staged column
	sql        statements
	folder     *schema.Folder
	staged     string // the table
	connection sync.Mutex
}

// Begin makes the staging tables of a folder.
func (l *Ledger) Begin(ctx context.Context, f *schema.Folder) (b *Batch, err error) {
	b = &Batch{Ledger: l, First: 1, Enough: math.MaxInt, folder: f, sql: statementsOf[f.Name], staged: "staged_" + f.Name}
	b.surveys = map[string]survey{}
	if len(l.Deliveries) > 0 {
		b.First += l.Deliveries[len(l.Deliveries)-1].DeliveryID
	}
	if f.IsFacts {
		b.Enough, err = b.count(ctx, b.sql.facts)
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
	d.DeliveryID, d.Folder, d.RunID = b.First+len(b.files), b.folder.Name, b.RunID
	b.files, b.Deliveries = append(b.files, d), append(b.Deliveries, *d)
}

// File is the batch's delivery that has an id.
func (b *Batch) File(id int) *Delivery { return b.files[id-b.First] }

// Restage notes that rows are staged under the ids that an earlier delivery gave them.
func (b *Batch) Restage(id int) { b.restaged = append(b.restaged, id) }

// Prepare works out what the staged rows would change, and sets aside the files that clash. It writes nothing to the
// store, and stays outside a transaction, which would hold on to every temporary table that it drops.
func (b *Batch) Prepare(ctx context.Context) error {
	if err := b.describeFiles(ctx); err != nil {
		return err
	}
	for {
		if err := b.Unstage(ctx); err != nil || b.isEmpty() {
			return err
		}
		clashes, err := b.findClashes(ctx)
		if err != nil {
			return err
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
	return err
}

func (b *Batch) findClashes(ctx context.Context) ([]Clash, error) {
	if err := cmp.Or(b.compare(ctx), b.checkIdentities(ctx)); err != nil {
		return nil, err
	}
	if count, err := b.count(ctx, "clashes"); err != nil || count == 0 {
		return nil, err
	}
	return store.Rows[Clash](ctx, b.DB, "staging/batch:first_clashes", store.Params{"first": b.First})
}

func (b *Batch) isEmpty() bool { return b.folder.IsFacts && b.Rows == 0 }

// describeFiles tells SQL of the earlier versions of the staged files. A restaged file is one of its own.
func (b *Batch) describeFiles(ctx context.Context) error {
	type file struct {
		DeliveryID, PreviousRows int
		IsInPlace, IsBorrowed    bool
		EndingRowID              int64 `null:"zero"`
	}
	type version struct{ DeliveryID, EarlierID int }
	var files []file
	var versions []version
	follow := func(id, earlier int) {
		for ; earlier != 0; earlier = b.Find(earlier).PreviousID {
			versions = append(versions, version{id, earlier})
		}
	}
	for _, d := range b.files {
		previous := b.Find(d.PreviousID)
		isInPlace := previous.Path == d.Path || !previous.IsPresent
		files = append(files, file{d.DeliveryID, previous.UsableRows(), isInPlace, d.IsBorrowed(), d.EndingRowID})
		follow(d.DeliveryID, d.PreviousID)
	}
	for _, id := range b.restaged {
		follow(id, id)
	}
	err := cmp.Or(store.AppendRows(ctx, b.DB, "staged_files", files), store.AppendRows(ctx, b.DB, "earlier_versions", versions))
	if b.folder == schema.Logs {
		err = cmp.Or(err, b.DB.Run(ctx, "staging/logs:part_blanks",
			store.Params{"has_blanks": b.surveys["credit"].shows(hasBlank)}))
	}
	return err
}

func (b *Batch) hasEarlierVersions() bool {
	return slices.ContainsFunc(b.files, func(d *Delivery) bool { return d.PreviousID != 0 })
}

func (b *Batch) compare(ctx context.Context) error {
	err := b.run(ctx, store.Params{"first": b.First}, "staging/batch:begin_comparing", b.sql.compare)
	if err == nil && b.folder == schema.Logs {
		return b.compareLogs(ctx)
	}
	return err
}

// Commit moves the prepared rows into the folder's tables, and records every file, in one transaction.
func (b *Batch) Commit(ctx context.Context) error {
	var steps []string
	if b.IsReload {
		steps = []string{"staging/ledger:clear_folder"}
	} else if len(b.Gone)+len(b.Resolved) > 0 {
		steps = []string{"staging/ledger:mark_gone", "staging/ledger:resolve"}
	}
	params := store.Params{"folder": b.folder.Name, "gone": list(b.Gone), "resolved": list(b.Resolved)}
	records := cell.Map(b.files, func(d *Delivery) Delivery {
		record := *d
		record.Path = b.Hide(d.Path)
		return record
	})
	err := b.DB.Transaction(ctx, func() (err error) {
		if err = b.run(ctx, params, steps...); err == nil && !b.isEmpty() {
			err = cmp.Or(b.storeFacts(ctx), b.warnOfMoves(ctx))
		}
		return cmp.Or(err, b.DB.Run(ctx, "staging/batch:store"), b.storeRevisions(ctx),
			store.AppendRows(ctx, b.DB, "kept_out", b.newAnswers), store.AppendRows(ctx, b.DB, "deliveries", records))
	})
	b.newAnswers = nil
	for i, d := range b.files {
		b.Deliveries[len(b.Deliveries)-len(b.files)+i] = *d
	}
	for i, d := range b.Deliveries { // other folders go by these in the same run
		if d.Folder == b.folder.Name && (slices.Contains(b.Gone, d.DeliveryID) || b.IsReload && d.DeliveryID < b.First) {
			b.Deliveries[i].IsPresent = false
		}
	}
	return cmp.Or(err, b.end(ctx))
}

func (b *Batch) storeFacts(ctx context.Context) error {
	if b.folder == schema.Logs {
		return b.storeLogs(ctx)
	}
	return b.run(ctx, store.Params{"has_set_aside": len(b.setAside()) > 0}, b.sql.store, b.sql.rebuild)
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

// build makes temporary tables of named queries.
func (b *Batch) build(ctx context.Context, params store.Params, names ...string) (err error) {
	for _, name := range names {
		if err == nil {
			err = b.DB.BuildTemporary(ctx, name, params)
		}
	}
	return err
}

func (b *Batch) end(ctx context.Context) error {
	tables := strings.Fields(b.staged + ` staged_rejections staged_displacements staged_files earlier_versions clashes
		duplicate_counts retracted_rows retracted_facts ` + temporaryTables[b.folder.Name])
	return b.DB.Drop(ctx, cell.Map(tables, func(table string) string { return "temp." + table })...)
}

// Clash is a staged row that can't be told from an earlier one.
type Clash struct {
	DeliveryID, Line               int
	Reason                         string
	EarlierDeliveryID, EarlierLine int
}

// SetAside sets aside the file that has a clash.
func (b *Batch) SetAside(c Clash) {
	if c.EarlierDeliveryID != c.DeliveryID || c.EarlierLine != c.Line {
		c.Reason += "; compare " + Place(b.Hide(b.Find(c.EarlierDeliveryID).Path), c.EarlierLine)
	}
	b.File(c.DeliveryID).SetAside(c.Line, c.Reason)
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
