package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	duck "github.com/duckdb/duckdb-go/v2/mapping"
)

// Params are the values of a statement's $named parameters: nil, a time, a []byte, or any kind
// of string, bool, integer or float. Names that the statement does not use are ignored.
type Params map[string]any

// Exec runs one or more statements.
func (db *DB) Exec(ctx context.Context, statements string, params ...Params) error {
	var extracted duck.ExtractedStatements
	count := duck.ExtractStatements(db.conn, statements, &extracted)
	defer duck.DestroyExtracted(&extracted)
	if message := duck.ExtractStatementsError(extracted); message != "" {
		return errors.New(message)
	}
	for i := range count {
		var prepared duck.PreparedStatement
		duck.PrepareExtractedStatement(db.conn, extracted, i, &prepared)
		ignore := func(*duck.Result) error { return nil }
		if err := db.execute(ctx, prepared, params, duck.ExecutePrepared, ignore); err != nil {
			return err
		}
	}
	return nil
}

// Define runs statements that only change the catalog. It is quicker than Exec over hundreds of
// them, since it prepares none, and nothing interrupts it.
func (db *DB) Define(statements string) error {
	var result duck.Result
	defer duck.DestroyResult(&result)
	if duck.Query(db.conn, statements, &result) == duck.StateError {
		return errors.New(duck.ResultError(&result))
	}
	return nil
}

// Validate parses and binds one statement, and does not run it.
func (db *DB) Validate(statement string) error {
	var prepared duck.PreparedStatement
	defer duck.DestroyPrepare(&prepared)
	if duck.Prepare(db.conn, statement, &prepared) == duck.StateError {
		return errors.New(duck.PrepareError(prepared))
	}
	return nil
}

// execute runs and destroys a prepared statement, interrupting it when ctx ends.
func (db *DB) execute(ctx context.Context, prepared duck.PreparedStatement, params []Params,
	run func(duck.PreparedStatement, *duck.Result) duck.State, read func(*duck.Result) error,
) error {
	defer duck.DestroyPrepare(&prepared)
	if message := duck.PrepareError(prepared); message != "" {
		return errors.New(message)
	}
	if err := errors.Join(ctx.Err(), bind(prepared, params)); err != nil {
		return err
	}

	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		duck.Interrupt(db.conn)
		close(interrupted)
	})
	defer func() {
		if !stop() {
			<-interrupted // or it could hit the next statement, or a closed connection
		}
	}()

	var result duck.Result
	defer duck.DestroyResult(&result)
	var err error
	if run(prepared, &result) == duck.StateError {
		err = errors.New(duck.ResultError(&result))
	} else {
		err = read(&result)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func bind(prepared duck.PreparedStatement, all []Params) error {
	for _, params := range all {
		for name, value := range params {
			var index duck.IdxT
			if duck.BindParameterIndex(prepared, &index, name) == duck.StateError {
				continue
			}
			if bindValue(prepared, index, value) == duck.StateError {
				return fmt.Errorf("cannot bind a %T to $%s", value, name)
			}
		}
	}
	return nil
}

func bindValue(prepared duck.PreparedStatement, index duck.IdxT, value any) duck.State {
	switch value := value.(type) {
	case nil:
		return duck.BindNull(prepared, index)
	case []byte:
		return duck.BindBlob(prepared, index, value)
	case time.Time:
		return duck.BindTimestampTZ(prepared, index, duck.NewTimestamp(value.UnixMicro()))
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return duck.BindVarcharLength(prepared, index, v.String(), duck.IdxT(v.Len()))
	case v.Kind() == reflect.Bool:
		return duck.BindBoolean(prepared, index, v.Bool())
	case v.CanInt():
		return duck.BindInt64(prepared, index, v.Int())
	case v.CanUint():
		return duck.BindUInt64(prepared, index, v.Uint())
	case v.CanFloat():
		return duck.BindDouble(prepared, index, v.Float())
	}
	return duck.StateError
}
