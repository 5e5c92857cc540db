package postgres

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// COPY's binary format is a header, the rows and a trailer. A row is its number of fields, then each field's length
// and bytes. Nothing is escaped or parsed, so text stays text and floats stay exact.
const (
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	nullField   = "\xff\xff\xff\xff"
)

// PostgreSQL counts time from 2000, and Arrow from 1970. These are in Arrow's count.
const (
	epochDay     = 10_957
	firstDay     = -2_440_588    // in 4714 BC, the earliest that PostgreSQL holds
	lastDay      = 2_145_042_905 // in the year 5874897
	microsPerDay = 86_400_000_000
)

// encoder turns Arrow batches into rows of COPY's binary format.
type encoder struct {
	textsWithNUL int
}

// appendField adds the value of one row, which is not null.
type appendField func(out []byte, row int) []byte

func (e *encoder) appendBatch(out []byte, batch arrow.RecordBatch) ([]byte, error) {
	columns := batch.Columns()
	fields := make([]appendField, len(columns))
	for i, values := range columns {
		if fields[i] = e.fieldOf(values); fields[i] == nil {
			return nil, fmt.Errorf("cannot send a column of %s", values.DataType())
		}
	}
	for row := range int(batch.NumRows()) {
		out = binary.BigEndian.AppendUint16(out, uint16(len(fields)))
		for i, field := range fields {
			if columns[i].IsNull(row) {
				out = append(out, nullField...)
			} else {
				out = field(out, row)
			}
		}
	}
	return out, nil
}

func (e *encoder) fieldOf(values arrow.Array) appendField {
	switch values := values.(type) {
	case *array.Boolean:
		return func(out []byte, row int) []byte {
			if values.Value(row) {
				return append(out, 0, 0, 0, 1, 1)
			}
			return append(out, 0, 0, 0, 1, 0)
		}
	case *array.Int32:
		return func(out []byte, row int) []byte { return append32(out, values.Value(row)) }
	case *array.Int64:
		return func(out []byte, row int) []byte { return append64(out, values.Value(row)) }
	case *array.Float64:
		return func(out []byte, row int) []byte { return append64(out, int64(math.Float64bits(values.Value(row)))) }
	case *array.Date32:
		return func(out []byte, row int) []byte { return append32(out, daysSince2000(int32(values.Value(row)))) }
	case *array.Timestamp:
		return func(out []byte, row int) []byte { return append64(out, microsSince2000(int64(values.Value(row)))) }
	case *array.String:
		return func(out []byte, row int) []byte {
			text := values.Value(row)
			if strings.IndexByte(text, 0) >= 0 {
				text = withoutNUL(text)
				e.textsWithNUL++
			}
			return append(binary.BigEndian.AppendUint32(out, uint32(len(text))), text...)
		}
	}
	return nil
}

func append32(out []byte, value int32) []byte {
	return binary.BigEndian.AppendUint32(append(out, 0, 0, 0, 4), uint32(value))
}

func append64(out []byte, value int64) []byte {
	return binary.BigEndian.AppendUint64(append(out, 0, 0, 0, 8), uint64(value))
}

// daysSince2000 gives infinity for DuckDB's own, and for a date beyond PostgreSQL's range.
func daysSince2000(day int32) int32 {
	switch {
	case day < firstDay:
		return math.MinInt32
	case day > lastDay:
		return math.MaxInt32
	}
	return day - epochDay
}

// microsSince2000 does the same for a time. PostgreSQL's range ends after DuckDB's.
func microsSince2000(micros int64) int64 {
	switch {
	case micros < firstDay*microsPerDay:
		return math.MinInt64
	case micros == math.MaxInt64:
		return math.MaxInt64
	}
	return micros - epochDay*microsPerDay
}
