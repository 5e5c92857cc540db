package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"time"

	duck "github.com/duckdb/duckdb-go/v2/mapping"
)

// Params are the values of a statement's $named parameters: nil, a time, a []byte, or any kind
// of string, bool, integer or float. Names that the statement does not use are ignored.
type Params map[string]any

// Exec runs one or more statements.
func (db *DB) Exec(ctx context.Context, statements string, params ...Params) error {
	if !hasParameters(statements) {
		return db.execute(ctx, db.direct(statements), ignore)
	}
	var extracted duck.ExtractedStatements
	count := duck.ExtractStatements(db.conn, statements, &extracted)
	defer duck.DestroyExtracted(&extracted)
	if message := duck.ExtractStatementsError(extracted); message != "" {
		return errors.New(message)
	}
	for i := range count {
		var prepared duck.PreparedStatement
		duck.PrepareExtractedStatement(db.conn, extracted, i, &prepared)
		if err := db.executePrepared(ctx, prepared, params, duck.ExecutePrepared, ignore); err != nil {
			return err
		}
	}
	return nil
}

func ignore(*duck.Result) error { return nil }

var parameter = regexp.MustCompile(`\$\w`)

// hasParameters errs towards yes, which only costs time: DuckDB plans a prepared statement twice.
func hasParameters(statements string) bool { return parameter.MatchString(statements) }

// direct runs statements without preparing them. The last one's result is held whole.
func (db *DB) direct(statements string) func(*duck.Result) duck.State {
	return func(result *duck.Result) duck.State { return duck.Query(db.conn, statements, result) }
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

// executePrepared binds, runs and destroys a prepared statement.
func (db *DB) executePrepared(ctx context.Context, prepared duck.PreparedStatement, params []Params,
	run func(duck.PreparedStatement, *duck.Result) duck.State, read func(*duck.Result) error,
) error {
	defer duck.DestroyPrepare(&prepared)
	if message := duck.PrepareError(prepared); message != "" {
		return errors.New(message)
	}
	if err := bind(prepared, params); err != nil {
		return err
	}
	return db.execute(ctx, func(result *duck.Result) duck.State { return run(prepared, result) }, read)
}

// execute runs a statement and reads its result, interrupting it when ctx ends.
func (db *DB) execute(ctx context.Context, run func(*duck.Result) duck.State, read func(*duck.Result) error) error {
	if err := ctx.Err(); err != nil {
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
	if run(&result) == duck.StateError {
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
