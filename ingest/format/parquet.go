package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/dustin/go-humanize"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

const (
	batchesAhead    = 8
	maxParquetBytes = 2e9
)

// parquetEngine is a database apart from the store, which no damaged file can then bring down.
var parquetEngine = sync.OnceValues(func() (*store.DB, error) {
	db, err := store.Open(context.Background(), "", 1)
	if err != nil {
		return nil, err
	}
	return db, db.Run(context.Background(), "staging/parquet:configure")
})

// parquetMemory is the engine's limit. It comes out of Go's share of memory_limit, of which
// reading rows needs little.
func parquetMemory() uint64 { return uint64(min(job.GoMemory()/3*2, maxParquetBytes)) }

// parquet reads a Parquet file as text.
type parquet struct {
	file   store.Params
	cells  []string // empty but for those of partitions
	places []int    // of the query's columns in the header
	texts  []string // the SQL of each
}

func readParquet(f *File) (Table, error) {
	if f.isZipped {
		return Table{}, errors.New("a Parquet file is compressed already, and is not read through gzip; unzip it")
	}
	file, err := filepath.Abs(f.File.Name())
	if err != nil {
		return Table{}, err
	}
	pattern := store.WithoutGlob(file)
	if pattern != file && strings.Contains(filepath.ToSlash(file), `\`) { // in a pattern, DuckDB parts folders there
		return Table{}, errors.New("its path holds a backslash as well as *, ? or [; rename it")
	}
	p := &parquet{file: store.Params{"file": pattern}}
	var columns []parquetColumn
	var instants []string
	if err := onParquetEngine(func(ctx context.Context, db *store.DB) error {
		return cmp.Or(db.SetMemoryLimit(ctx, parquetMemory()),
			store.Fill(ctx, db, &columns, "staging/parquet:columns", p.file),
			store.Fill(ctx, db, &instants, "staging/parquet:int96_columns", p.file))
	}); err != nil {
		return Table{}, err
	}
	for i, c := range columns {
		if slices.Contains(instants, c.Name) && !c.isNested() {
			columns[i].Type = int96
		}
	}
	header := cell.Map(columns, func(c parquetColumn) string { return c.Name })
	p.cells = make([]string, len(columns))
	for folder := range strings.SplitSeq(path.Dir(f.Name), "/") {
		if name, value, isPartition := partition(folder); isPartition && !cell.HasAll(header, name) {
			header, p.cells, f.UsesPath = append(header, name), append(p.cells, value), true
		}
	}
	layout := f.Match(header) // one that lacks a column may be a gradebook's
	takesAll := f.Folder.HasSubgroups || f.Folder == schema.Tables || f.Fit(header) == PerfectFit || layout.Check() != nil
	return Table{Header: header, Rows: p.rows}, p.choose(columns, layout, takesAll)
}

// partition gives the column and the value that a Hive-style folder stands for: class=9A.
func partition(folder string) (name, value string, isPartition bool) {
	unescape := func(text string) string {
		if plain, err := url.PathUnescape(text); err == nil {
			return strings.ToValidUTF8(plain, "\uFFFD")
		}
		return text
	}
	if name, value, isPartition = strings.Cut(folder, "="); value == "__HIVE_DEFAULT_PARTITION__" {
		value = ""
	}
	return unescape(name), unescape(value), isPartition
}

// choose leaves out the columns that nothing will read.
func (p *parquet) choose(columns []parquetColumn, layout *schema.Layout, takesAll bool) error {
	for i, c := range columns {
		meaning, text := layout.Meaning(i), c.asText()
		switch {
		case meaning == "concept_id" && c.isNested() && !c.element().isNested():
			text = c.asConcepts()
		case meaning != "" && c.isNested():
			return fmt.Errorf("the column %q holds lists or records, not single values", c.Name)
		case meaning == "answered_at" && layout.Clock < 0 && !takesAll:
			text = c.asTime()
		case meaning == "" && i != layout.Clock && !takesAll && i > 0:
			continue
		}
		p.places, p.texts = append(p.places, i), append(p.texts, "coalesce("+text+", '')")
	}
	return nil
}

// textColumn is a column of one batch: its cells end to end, and where each begins.
type textColumn struct {
	text    string
	offsets []int32
}

// rows lets the query run a few batches ahead.
func (p *parquet) rows(visit Visit) error {
	batches, isLeft := make(chan []textColumn, batchesAhead), make(chan struct{})
	defer close(isLeft)
	var ofQuery error
	go func() {
		defer close(batches)
		ofQuery = onParquetEngine(func(ctx context.Context, db *store.DB) error {
			query := "select " + strings.Join(p.texts, ", ") + " from read_parquet($file, hive_partitioning = false)"
			return db.Stream(ctx, query, func(batch arrow.RecordBatch) error {
				select {
				case batches <- cell.Map(batch.Columns(), copyTexts):
					return nil
				case <-isLeft:
					return context.Canceled
				}
			}, p.file)
		})
	}()
	row := Row{Cells: slices.Clone(p.cells)}
	for batch := range batches {
		for at := range len(batch[0].offsets) - 1 {
			size := 0
			for i, column := range batch {
				text := column.text[column.offsets[at]:column.offsets[at+1]]
				row.Cells[p.places[i]], size = text, size+len(text)
			}
			if row.Line, row.Err = row.Line+1, nil; size > MaxRowBytes {
				row.Err = fmt.Errorf("the row is longer than %d MB", MaxRowBytes>>20)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
	}
	return ofQuery
}

func copyTexts(column arrow.Array) textColumn {
	texts := column.(*array.String)
	return textColumn{string(texts.ValueBytes()), slices.Clone(texts.ValueOffsets())}
}

// onParquetEngine runs a query on a connection of its own. DuckDB's messages are not passed on,
// since they quote the machine's paths and the file's values.
func onParquetEngine(query func(context.Context, *store.DB) error) error {
	engine, err := parquetEngine()
	if err != nil {
		return err
	}
	db, err := engine.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	switch err := query(context.Background(), db); {
	case err == nil:
		return nil
	case strings.HasPrefix(cmp.Or(errors.Unwrap(err), err).Error(), "Out of Memory"):
		return fmt.Errorf("it takes over %s to unpack; export it with smaller row groups, or raise memory_limit",
			humanize.Bytes(parquetMemory()))
	}
	return errors.New("it is damaged, cut short, or not a Parquet file; export it again")
}
