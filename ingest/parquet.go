package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/dustin/go-humanize"

	"tracebook/internal/store"
)

const (
	// A page ends once it holds this much text. Each has a query of its own, so nothing stays open
	// when a file is left half read.
	parquetPageBytes = 16 << 20
	maxParquetBytes  = 2e9

	parquetScan = " from read_parquet($file, hive_partitioning = false, file_row_number = true)"
)

var (
	errNoParquet = errors.New("it is damaged, cut short, or not a Parquet file; export it again")
	errPageFull  = errors.New("the page is full")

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
	return uint64(min(debug.SetMemoryLimit(-1)/3*2, maxParquetBytes))
}

// parquet reads a Parquet file as text, one page while the next is fetched.
type parquet struct {
	names  []string
	cells  []string
	places []int // of the query's columns in the header
	query  string
	file   string

	page    parquetPage
	fetched chan parquetPage // nil before the first page
	at      int              // in the page's first batch
	number  int              // of the row last read
}

type parquetPage struct {
	batches [][]textColumn
	end     int   // how many of the file's rows lie before the next page
	err     error // what follows the rows, unless it is another page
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
	p := &parquet{file: globEscapes.Replace(file)}
	if p.file != file && strings.Contains(filepath.ToSlash(file), `\`) { // in a pattern, DuckDB parts folders there
		return nil, errors.New("its path holds a backslash as well as *, ? or [; rename it")
	}
	var columns []parquetColumn
	err = onParquetEngine(func(ctx context.Context, db *store.DB) (err error) {
		if err := db.Exec(ctx, fmt.Sprintf("set memory_limit = '%dB'", parquetMemory())); err != nil {
			return err
		}
		columns, err = store.Select[parquetColumn](ctx, db,
			"select column_name, column_type from (describe select * exclude (file_row_number)"+parquetScan+")", store.Params{"file": p.file})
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
	p.query = "select " + strings.Join(texts, ", ") + parquetScan + " where file_row_number >= $first"
	return nil
}

func (p *parquet) header() []string { return p.names }

func (p *parquet) next() ([]string, int, error) {
	for len(p.page.batches) == 0 {
		if p.page.err != nil {
			return nil, 0, p.page.err
		}
		if p.fetched == nil {
			p.fetched = make(chan parquetPage, 1)
			p.fetch(0)
		}
		if p.page = <-p.fetched; p.page.err == nil {
			go p.fetch(p.page.end)
		}
	}
	batch, size := p.page.batches[0], 0
	for i, column := range batch {
		text := column.text[column.offsets[p.at]:column.offsets[p.at+1]]
		p.cells[p.places[i]], size = text, size+len(text)
	}
	if p.at++; p.at == len(batch[0].offsets)-1 {
		p.page.batches, p.at = p.page.batches[1:], 0
	}
	p.number++
	if size > maxRowBytes {
		return nil, p.number, badRow(fmt.Sprintf("the row is longer than %d MB", maxRowBytes>>20))
	}
	return p.cells, p.number, nil
}

func (p *parquet) fetch(first int) {
	page, size := parquetPage{end: first, err: io.EOF}, 0
	keep := func(batch arrow.RecordBatch) error {
		page.batches = append(page.batches, each(batch.Columns(), func(column arrow.Array) textColumn {
			texts := column.(*array.String)
			size += len(texts.ValueBytes()) + arrow.Int32SizeBytes*texts.Len()
			return textColumn{string(texts.ValueBytes()), slices.Clone(texts.ValueOffsets())}
		}))
		if page.end += int(batch.NumRows()); size >= parquetPageBytes {
			page.err = nil
			return errPageFull
		}
		return nil
	}
	err := onParquetEngine(func(ctx context.Context, db *store.DB) error {
		return db.Stream(ctx, p.query, keep, store.Params{"file": p.file, "first": first})
	})
	if err != nil && page.err != nil {
		page = parquetPage{err: err}
	}
	p.fetched <- page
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
