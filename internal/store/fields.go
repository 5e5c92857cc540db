package store

import (
	"context"
	"math"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
)

var (
	wordBreak   = regexp.MustCompile(`[A-Z]+s$|[A-Z][a-z]+|[A-Z]\d+|\d+`)
	knownFields sync.Map // by type
)

// fieldsOf gives the exported fields of a struct, and of those that it embeds, by the names of their columns.
// Each offset is from the start of the whole.
func fieldsOf(kind reflect.Type) map[string]reflect.StructField {
	if fields, isKnown := knownFields.Load(kind); isKnown {
		return fields.(map[string]reflect.StructField)
	}
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(kind) {
		if field.IsExported() && !field.Anonymous {
			for depth := 1; depth < len(field.Index); depth++ {
				field.Offset += kind.FieldByIndex(field.Index[:depth]).Offset
			}
			words := strings.Fields(wordBreak.ReplaceAllString(field.Name, " $0 "))
			fields[strings.ToLower(strings.Join(words, "_"))] = field
		}
	}
	knownFields.Store(kind, fields)
	return fields
}

// AppendRows is Append for structs: StudentID goes to student_id. A field is a number, bool, string, []byte or
// arrow.Timestamp, or a pointer to one. It is NULL where it is nil or NaN or, with the tag null:"zero", zero.
func AppendRows[T any](ctx context.Context, db *DB, table string, rows []T) error {
	columns := Columns{}
	for name, field := range fieldsOf(reflect.TypeFor[T]()) {
		kind := field.Type
		if kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		switch kind.Kind() {
		case reflect.Bool:
			columns[name] = gather(rows, field, func(v bool) bool { return !v })
		case reflect.Int32:
			columns[name] = gather(rows, field, isZero[int32])
		case reflect.Int, reflect.Int64:
			if kind == reflect.TypeFor[arrow.Timestamp]() {
				columns[name] = gather(rows, field, isZero[arrow.Timestamp])
			} else {
				columns[name] = gather(rows, field, isZero[int64])
			}
		case reflect.Float32:
			columns[name] = gather(rows, field, func(v float32) bool { return math.IsNaN(float64(v)) })
		case reflect.Float64:
			columns[name] = gather(rows, field, math.IsNaN)
		case reflect.String:
			columns[name] = gather(rows, field, isZero[string])
		default:
			if kind != reflect.TypeFor[[]byte]() {
				panic("store: cannot append a " + kind.String())
			}
			columns[name] = gather(rows, field, func(v []byte) bool { return v == nil })
		}
	}
	return db.Append(ctx, table, columns)
}

func isZero[V comparable](value V) bool { return value == *new(V) }

// gather reads one field of every row by its offset, which is several times faster than reflection.
func gather[T, V any](rows []T, field reflect.StructField, isEmpty func(V) bool) Nullable {
	values, valid := make([]V, len(rows)), make([]bool, len(rows))
	kind := field.Type.Kind()
	isEmptyNull := field.Tag.Get("null") == "zero" || kind == reflect.Float32 || kind == reflect.Float64
	for i := range rows {
		at := unsafe.Add(unsafe.Pointer(&rows[i]), field.Offset)
		if kind == reflect.Pointer {
			at = *(*unsafe.Pointer)(at)
		}
		if at != nil {
			values[i] = *(*V)(at)
			valid[i] = !isEmptyNull || !isEmpty(values[i])
		}
	}
	return Nullable{values, valid}
}
