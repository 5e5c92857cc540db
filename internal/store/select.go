package store

import (
	"bytes"
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Select returns a small result whole. T is the type of the only column, or a struct with a field for each:
// StudentID takes student_id. NULL leaves the zero value; a pointer field tells it apart.
func Select[T any](ctx context.Context, db *DB, query string, params ...Params) ([]T, error) {
	var rows []T
	err := db.Stream(ctx, query, into(&rows), params...)
	return rows, err
}

// into returns a function that adds a batch to some rows.
func into[T any](all *[]T) func(arrow.RecordBatch) error {
	return func(batch arrow.RecordBatch) error {
		added := len(*all)
		*all = append(*all, make([]T, batch.NumRows())...)
		for c, column := range batch.Columns() {
			var path []int
			if kind := reflect.TypeFor[T](); kind.Kind() == reflect.Struct && kind != reflect.TypeFor[time.Time]() {
				if path = fieldsOf(kind)[batch.ColumnName(c)].Index; path == nil {
					return fmt.Errorf("%s has no field for the column %s", kind, batch.ColumnName(c))
				}
			}
			for i := range column.Len() {
				field := reflect.ValueOf(&(*all)[added+i]).Elem()
				if path != nil {
					field = field.FieldByIndex(path)
				}
				if err := assign(field, column, i); err != nil {
					return fmt.Errorf("column %s: %w", batch.ColumnName(c), err)
				}
			}
		}
		return nil
	}
}

// SelectOne returns the first row, or T's zero value when there is none.
func SelectOne[T any](ctx context.Context, db *DB, query string, params ...Params) (T, error) {
	return first(Select[T](ctx, db, query, params...))
}

func first[T any](rows []T, err error) (row T, _ error) {
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

func assign(field reflect.Value, column arrow.Array, row int) error {
	if column.IsNull(row) {
		return nil
	}
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	var value any
	switch column := column.(type) {
	case *array.String:
		value = strings.Clone(column.Value(row))
	case *array.Binary:
		value = bytes.Clone(column.Value(row))
	case *array.Timestamp:
		value = time.UnixMicro(int64(column.Value(row))).UTC()
	case *array.Boolean:
		value = column.Value(row)
	case *array.Int32:
		value = column.Value(row)
	case *array.Int64:
		value = column.Value(row)
	case *array.Float32:
		value = column.Value(row)
	case *array.Float64:
		value = column.Value(row)
	case *array.List:
		start, end := column.ValueOffsets(row)
		field.Set(reflect.MakeSlice(field.Type(), int(end-start), int(end-start)))
		for i := range field.Len() {
			if err := assign(field.Index(i), column.ListValues(), int(start)+i); err != nil {
				return err
			}
		}
		return nil
	default:
		return fmt.Errorf("cannot read %s; cast it in the query", column.DataType())
	}
	v := reflect.ValueOf(value)
	if !v.CanConvert(field.Type()) || (field.Kind() == reflect.String && v.Kind() != reflect.String) {
		return fmt.Errorf("cannot read %s into %s", column.DataType(), field.Type())
	}
	field.Set(v.Convert(field.Type()))
	return nil
}
