package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/arrow/memory/mallocator"
	duck "github.com/duckdb/duckdb-go-bindings"
)

// Nullable is a column for Append that is NULL wherever Valid is false.
type Nullable struct {
	Values any
	Valid  []bool
}

// Texts is a column of text for Append, packed so that it holds no pointer for each value.
type Texts struct {
	bytes []byte
	ends  []int32
}

// Add appends a value, which must be valid UTF-8. All together must stay under 2 GB.
func (t *Texts) Add(text string) {
	if cap(t.bytes)-len(t.bytes) < len(text) {
		t.bytes = slices.Grow(t.bytes, max(len(text), len(t.bytes))) // append grows a large slice by only a quarter
	}
	t.bytes = append(t.bytes, text...)
	t.ends = append(t.ends, int32(len(t.bytes)))
}

// Emptied has no values, and takes over the memory.
func (t *Texts) Emptied() Texts { return Texts{t.bytes[:0], t.ends[:0]} }

func (t *Texts) toArray(valid []bool) arrow.Array {
	var buffers [3]*memory.Buffer
	for i, size := range []int{len(valid)/8 + 1, arrow.Int32SizeBytes * (len(t.ends) + 1), len(t.bytes) + 1} {
		buffers[i] = memory.NewResizableBuffer(cMemory)
		buffers[i].Resize(size) // with zeros
		defer buffers[i].Release()
	}
	nulls, isSet := 0, buffers[0].Bytes()
	for i, isValid := range valid {
		if isValid {
			bitutil.SetBit(isSet, i)
		} else {
			nulls++
		}
	}
	copy(arrow.Int32Traits.CastFromBytes(buffers[1].Bytes())[1:], t.ends)
	copy(buffers[2].Bytes(), t.bytes)
	if nulls == 0 {
		buffers[0] = nil
	}
	data := array.NewData(arrow.BinaryTypes.String, len(t.ends), buffers[:], nil, nulls, 0)
	defer data.Release()
	return array.NewStringData(data)
}

// cMemory holds the buffers that DuckDB points into, which cgo forbids for Go's own memory.
var cMemory = mallocator.NewMallocator()

// Columns are by name. Each is a slice of int32, int64, float32, float64, bool, string (valid UTF-8), []byte or
// arrow.Timestamp (microseconds), a *Texts, or a Nullable of one.
type Columns map[string]any

// Append adds rows to a table, as one Arrow batch, inside the connection's transaction if it has one.
// The table's other columns get their defaults.
func (db *DB) Append(ctx context.Context, table string, columns Columns) error {
	var fields []arrow.Field
	var arrays []arrow.Array
	for name, column := range columns {
		values := toArray(column, nil)
		defer values.Release()
		fields, arrays = append(fields, arrow.Field{Name: name, Type: values.DataType(), Nullable: true}),
			append(arrays, values)
	}
	if arrays[0].Len() == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	batch := array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(arrays[0].Len()))
	defer batch.Release()
	if err := db.appendBatch(table, batch); err != nil {
		return fmt.Errorf("appending to %s: %w", table, err)
	}
	return nil
}

func (db *DB) appendBatch(table string, batch arrow.RecordBatch) error {
	var appender duck.Appender
	defer duck.AppenderDestroy(&appender)
	failure := func(state duck.State) error {
		if state != duck.StateError {
			return nil
		}
		return asError(duck.AppenderErrorData(appender).Ptr)
	}
	err := failure(duck.AppenderCreate(db.conn, "", table, &appender))
	for _, field := range batch.Schema().Fields() {
		if err == nil {
			err = failure(duck.AppenderAddColumn(appender, field.Name))
		}
	}
	// DuckDB casts a chunk to the table's types through a buffer of one vector.
	for from, size := int64(0), int64(duck.VectorSize()); err == nil && from < batch.NumRows(); from += size {
		rows := batch.NewSlice(from, min(from+size, batch.NumRows()))
		var chunk duck.DataChunk
		if chunk, err = batchToChunk(db.conn, rows); err == nil {
			err = failure(duck.AppendDataChunk(appender, chunk))
			duck.DestroyDataChunk(&chunk)
		}
		rows.Release()
	}
	if err != nil {
		return err
	}
	return failure(duck.AppenderFlush(appender))
}

func toArray(column any, valid []bool) arrow.Array {
	switch values := column.(type) {
	case Nullable:
		return toArray(values.Values, values.Valid)
	case *Texts:
		return values.toArray(valid)
	case []int32:
		return build(array.NewInt32Builder(cMemory), values, valid)
	case []int64:
		return build(array.NewInt64Builder(cMemory), values, valid)
	case []float32:
		return build(array.NewFloat32Builder(cMemory), values, valid)
	case []float64:
		return build(array.NewFloat64Builder(cMemory), values, valid)
	case []bool:
		return build(array.NewBooleanBuilder(cMemory), values, valid)
	case []string:
		builder := array.NewStringBuilder(cMemory)
		builder.ReserveData(totalLength(values))
		return build(builder, values, valid)
	case [][]byte:
		builder := array.NewBinaryBuilder(cMemory, arrow.BinaryTypes.Binary)
		builder.ReserveData(totalLength(values))
		return build(builder, values, valid)
	case []arrow.Timestamp:
		return build(array.NewTimestampBuilder(cMemory, &arrow.TimestampType{Unit: arrow.Microsecond, TimeZone: "UTC"}),
			values, valid)
	}
	panic(fmt.Sprintf("store: cannot append a %T", column))
}

func totalLength[T string | []byte](values []T) (length int) {
	for _, value := range values {
		length += len(value)
	}
	return length
}

func build[T any](builder interface {
	array.Builder
	AppendValues([]T, []bool)
}, values []T, valid []bool,
) arrow.Array {
	defer builder.Release()
	builder.AppendValues(values, valid)
	return builder.NewArray()
}
