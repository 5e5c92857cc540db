package store

import (
	"context"
	"fmt"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory/mallocator"
	duck "github.com/duckdb/duckdb-go/v2/mapping"
)

// Nullable is a column for Append that is NULL wherever Valid is false.
type Nullable struct {
	Values any
	Valid  []bool
}

// cMemory holds the buffers that DuckDB points into, which cgo forbids for Go's own memory.
var cMemory = mallocator.NewMallocator()

// Append adds rows to a table, as one Arrow batch, inside the connection's transaction if it
// has one. Each of the table's columns comes as a slice of int32, int64, float32, float64,
// bool, string (valid UTF-8), []byte or arrow.Timestamp (microseconds), or as a Nullable of one.
func (db *DB) Append(ctx context.Context, table string, columns ...any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	fields, arrays := make([]arrow.Field, len(columns)), make([]arrow.Array, len(columns))
	for i, column := range columns {
		arrays[i] = toArray(column, nil)
		defer arrays[i].Release()
		fields[i] = arrow.Field{Name: strconv.Itoa(i), Type: arrays[i].DataType(), Nullable: true}
	}
	if arrays[0].Len() == 0 {
		return nil
	}
	batch := array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(arrays[0].Len()))
	defer batch.Release()
	if err := db.appendBatch(table, batch); err != nil {
		return fmt.Errorf("appending to %s: %w", table, err)
	}
	return nil
}

func (db *DB) appendBatch(table string, batch arrow.RecordBatch) error {
	chunk, err := batchToChunk(db.conn, batch)
	if err != nil {
		return err
	}
	defer duck.DestroyDataChunk(&chunk)
	var appender duck.Appender
	defer duck.AppenderDestroy(&appender)
	if duck.AppenderCreate(db.conn, "", table, &appender) == duck.StateError ||
		duck.AppendDataChunk(appender, chunk) == duck.StateError ||
		duck.AppenderFlush(appender) == duck.StateError {
		return asError(duck.AppenderErrorData(appender).Ptr)
	}
	return nil
}

func toArray(column any, valid []bool) arrow.Array {
	switch values := column.(type) {
	case Nullable:
		return toArray(values.Values, values.Valid)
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
		return build(array.NewTimestampBuilder(cMemory, &arrow.TimestampType{Unit: arrow.Microsecond, TimeZone: "UTC"}), values, valid)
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
