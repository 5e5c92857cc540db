package store

import (
	"context"
	"errors"

	"github.com/apache/arrow-go/v18/arrow"
	duck "github.com/duckdb/duckdb-go-bindings"
)

// Stream runs one query and hands its result to each, a batch of up to 2,048 rows at a time.
// A batch, and every slice or string read from it, is valid only during that call, in which
// this connection is busy.
func (db *DB) Stream(ctx context.Context, query string, each func(arrow.RecordBatch) error, params ...Params) error {
	var prepared duck.PreparedStatement
	duck.Prepare(db.conn, query, &prepared)
	// Streaming is marked deprecated, but the C API has nothing else that streams a result.
	return db.executePrepared(ctx, prepared, params, duck.ExecutePreparedStreaming, inBatches(ctx, each))
}

// inBatches returns a reader of a result.
func inBatches(ctx context.Context, each func(arrow.RecordBatch) error) func(*duck.Result) error {
	return func(result *duck.Result) error {
		options := duck.ResultGetArrowOptions(result)
		defer duck.DestroyArrowOptions(&options)
		schema, err := arrowSchema(options, result)
		if err != nil {
			return err
		}
		for ctx.Err() == nil {
			chunk := duck.FetchChunk(*result)
			if chunk.Ptr == nil { // the end, or an error met on the way
				if message := duck.ResultError(result); message != "" {
					return errors.New(message)
				}
				return nil
			}
			batch, err := chunkToBatch(options, chunk, schema)
			duck.DestroyDataChunk(&chunk)
			if err != nil {
				return err
			}
			err = each(batch)
			batch.Release()
			if err != nil {
				return err
			}
		}
		return ctx.Err()
	}
}

// Column views a batch's column, without a copy. The query must cast it to the matching
// type (integer for int32, float for float32), and leave no NULL in it.
func Column[T int32 | int64 | float32 | float64](batch arrow.RecordBatch, name string) []T {
	return batch.Column(batch.Schema().FieldIndices(name)[0]).(interface{ Values() []T }).Values()
}
