package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/dustin/go-humanize"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

const (
	batchesAhead    = 8
	maxParquetBytes = 2e9

	parquetScan = " from read_parquet($file, hive_partitioning = false)"
)

var (
	errNoParquet = errors.New("it is damaged, cut short, or not a Parquet file; export it again")

	globEscapes = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")
)

// parquetEngine is a database apart from the store, which no damaged file can then bring down.
var parquetEngine = sync.OnceValues(func() (*store.DB, error) {
	db, err := store.Open(context.Background(), "", 1)
	if err != nil {
		return nil, err
	}
	return db, db.Exec(context.Background(), "set enable_external_file_cache = false; set temp_directory = ''")
})

// parquetMemory is the engine's limit. It comes out of Go's share of memory_limit, of which
// reading rows needs little.
func parquetMemory() uint64 {
	return uint64(min(job.GoMemory()/3*2, maxParquetBytes))
}

// parquet reads a Parquet file as text. One query runs a few batches ahead, until the file is closed.
type parquet struct {
	names  []string
	cells  []string
	places []int // of the query's columns in the header
	query  string
	file   string
	isOpen context.Context

	batches chan []textColumn // nil before the first row
	err     error             // why batches was closed
	batch   []textColumn
	at      int // in batch
	number  int // of the row last read
}

// textColumn is a column of one batch: its cells end to end, and where each begins.
type textColumn struct {
	text    string
	offsets []int32
}

func openParquet(s source) (container, error) {
	if s.isZipped {
		return nil, errors.New("a Parquet file is compressed already, and is not read through gzip; unzip it")
	}
	file, err := filepath.Abs(s.file.Name())
	if err != nil {
		return nil, err
	}
	p := &parquet{file: globEscapes.Replace(file), isOpen: s.isOpen}
	if p.file != file && strings.Contains(filepath.ToSlash(file), `\`) { // in a pattern, DuckDB parts folders there
		return nil, errors.New("its path holds a backslash as well as *, ? or [; rename it")
	}
	var columns []parquetColumn
	err = onParquetEngine(func(ctx context.Context, db *store.DB) (err error) {
		if err := db.SetMemoryLimit(ctx, parquetMemory()); err != nil {
			return err
		}
		columns, err = store.Select[parquetColumn](ctx, db,
			"select column_name, column_type from (describe select *"+parquetScan+")", store.Params{"file": p.file})
		return err
	})
	if err != nil {
		return nil, err
	}
	p.names, p.cells = each(columns, func(c parquetColumn) string { return c.Name }), make([]string, len(columns))
	for name, value := range partitions(path.Dir(s.name)) {
		if !namesAll(p.names, name) {
			p.names, p.cells = append(p.names, name), append(p.cells, value)
			s.usesPath = true
		}
	}
	return p, p.choose(s, columns)
}

// choose writes the query, which leaves out the columns that nothing will read.
func (p *parquet) choose(s source, columns []parquetColumn) error {
	l, texts := s.layoutOf(p.names), []string(nil)
	takesAll := l.folder.hasSubgroups || s.fit(p.names) == maxColumns
	for i, c := range columns {
		meaning := slices.Index(l.sources, i)
		isConcept := meaning >= 0 && meaning == l.concept
		if meaning >= 0 && c.isNested() && (!isConcept || !c.isPlainList()) {
			return fmt.Errorf("the column %q holds lists or records, not single values", c.Name)
		}
		if meaning >= 0 || i == l.clock || takesAll || i == 0 {
			text := c.asText(isConcept)
			if meaning >= 0 && l.folder.columns[meaning].kind == moment && l.clock < 0 && !takesAll {
				text = c.asMoment()
			}
			p.places, texts = append(p.places, i), append(texts, "coalesce("+text+", '')")
		}
	}
	p.query = "select " + strings.Join(texts, ", ") + parquetScan
	return nil
}

func (p *parquet) header() []string { return p.names }

func (p *parquet) next() ([]string, int, error) {
	if p.batches == nil {
		p.batches = make(chan []textColumn, batchesAhead)
		go p.fetch()
	}
	for p.batch == nil || p.at == len(p.batch[0].offsets)-1 {
		if p.batch, p.at = <-p.batches, 0; p.batch == nil {
			return nil, 0, p.err
		}
	}
	size := 0
	for i, column := range p.batch {
		text := column.text[column.offsets[p.at]:column.offsets[p.at+1]]
		p.cells[p.places[i]], size = text, size+len(text)
	}
	p.at++
	p.number++
	if size > maxRowBytes {
		return nil, p.number, badRow(fmt.Sprintf("the row is longer than %d MB", maxRowBytes>>20))
	}
	return p.cells, p.number, nil
}

func (p *parquet) fetch() {
	defer close(p.batches)
	send := func(batch arrow.RecordBatch) error {
		columns := each(batch.Columns(), func(column arrow.Array) textColumn {
			texts := column.(*array.String)
			return textColumn{string(texts.ValueBytes()), slices.Clone(texts.ValueOffsets())}
		})
		select {
		case p.batches <- columns:
			return nil
		case <-p.isOpen.Done():
			return p.isOpen.Err()
		}
	}
	p.err = cmp.Or(onParquetEngine(func(ctx context.Context, db *store.DB) error {
		return db.Stream(ctx, p.query, send, store.Params{"file": p.file})
	}), io.EOF)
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
	case strings.HasPrefix(err.Error(), "Out of Memory"):
		return fmt.Errorf("it takes over %s to unpack; export it with smaller row groups, or raise memory_limit", humanize.Bytes(parquetMemory()))
	}
	return errNoParquet
}
