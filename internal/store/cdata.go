package store

// The bindings hide these five functions of duckdb.h behind a build tag that `go install`
// users would not pass. The library has them either way; every handle is a pointer.

/*
#include <stdint.h>
#include <stdlib.h>

void *duckdb_to_arrow_schema(void *options, void *types, char **names, uint64_t count, void *schema);
void *duckdb_data_chunk_to_arrow(void *options, void *chunk, void *array);
void *duckdb_schema_from_arrow(void *connection, void *schema, void **converted);
void *duckdb_data_chunk_from_arrow(void *connection, void *array, void *converted, void **chunk);
void duckdb_destroy_arrow_converted_schema(void **converted);
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/cdata"
	duck "github.com/duckdb/duckdb-go-bindings"
)

func arrowSchema(options duck.ArrowOptions, result *duck.Result) (*arrow.Schema, error) {
	count := duck.ColumnCount(result)
	types, names := make([]duck.LogicalType, count), make([]*C.char, count)
	for i := range count {
		types[i], names[i] = duck.ColumnLogicalType(result, i), C.CString(duck.ColumnName(result, i))
		defer duck.DestroyLogicalType(&types[i])
		defer C.free(unsafe.Pointer(names[i]))
	}
	var schema cdata.CArrowSchema
	if err := asError(C.duckdb_to_arrow_schema(options.Ptr, unsafe.Pointer(unsafe.SliceData(types)),
		unsafe.SliceData(names), C.uint64_t(count), unsafe.Pointer(&schema))); err != nil {
		return nil, err
	}
	return cdata.ImportCArrowSchema(&schema)
}

func chunkToBatch(options duck.ArrowOptions, chunk duck.DataChunk, schema *arrow.Schema) (arrow.RecordBatch, error) {
	var array cdata.CArrowArray
	if err := asError(C.duckdb_data_chunk_to_arrow(options.Ptr, chunk.Ptr, unsafe.Pointer(&array))); err != nil {
		return nil, err
	}
	return cdata.ImportCRecordBatchWithSchema(&array, schema)
}

// batchToChunk needs a batch whose buffers are C memory: the chunk keeps pointing at them.
func batchToChunk(conn duck.Connection, batch arrow.RecordBatch) (duck.DataChunk, error) {
	var array cdata.CArrowArray
	var schema cdata.CArrowSchema
	cdata.ExportArrowRecordBatch(batch, &array, &schema)
	defer cdata.ReleaseCArrowArray(&array)
	defer cdata.ReleaseCArrowSchema(&schema)

	var converted, chunk unsafe.Pointer
	if err := asError(C.duckdb_schema_from_arrow(conn.Ptr, unsafe.Pointer(&schema), &converted)); err != nil {
		return duck.DataChunk{}, err
	}
	defer C.duckdb_destroy_arrow_converted_schema(&converted)
	err := asError(C.duckdb_data_chunk_from_arrow(conn.Ptr, unsafe.Pointer(&array), converted, &chunk))
	return duck.DataChunk{Ptr: chunk}, err
}

// asError reads and frees a duckdb_error_data.
func asError(handle unsafe.Pointer) error {
	data := duck.ErrorData{Ptr: handle}
	defer duck.DestroyErrorData(&data)
	if !duck.ErrorDataHasError(data) {
		return nil
	}
	return errors.New(duck.ErrorDataMessage(data))
}
