package ingest

import (
	"errors"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
)

// open hands a file to use, as a table of the platform or the format that it shows, unless it holds nothing.
func (l *loader) open(in *input, use func(*format.File, format.Table) error) error {
	f, err := l.Open(in.file, strings.TrimPrefix(in.Path, "data/"+l.Folder.Name+"/"), in.size)
	if err != nil {
		return err
	}
	defer f.Close()
	table, err := platform.Read(f)
	if in.Format = f.Format; err != nil || table.Header == nil {
		return err
	}
	return use(f, table)
}

// read stages a file's rows, or only counts those of a copy. An error sets the file aside.
func (l *loader) read(in *input, f *format.File, table format.Table, w *merge.Writer, isCopy bool) error {
	p := schema.NewParser(f.Layout(table.Header), l.zone, l.DateOrder, table.Any)
	in.Columns = p.Describe()
	if err := p.Check(); err != nil {
		return err
	} else if err := p.CheckMapping(l.allColumnNames); err != nil {
		return err
	}
	isKeptOut, number := l.Screen(&in.Delivery, f.UsesPath, p.Layout), 0
	err := table.Rows(func(row format.Row) error {
		err := row.Err
		if err == nil && isKeptOut(row.Cells) {
			err = schema.ErrSkip
		} else if err == nil {
			err = p.Parse(row.Cells)
		}
		in.RowsRead++
		number = max(number+1, row.Line)
		rowID := int64(in.DeliveryID)<<32 | int64(number)
		switch {
		case err == nil && isCopy:
			in.RowsDuplicate++
			return nil
		case err == nil:
			p.Emit(row.Cells, func(values []cell.Value) { w.Add(rowID, values) })
		case errors.Is(err, schema.ErrSkip):
			in.RowsSkipped++
			return nil
		case errors.Is(err, cell.ErrAmbiguousDate), errors.Is(err, schema.ErrOtherHeader):
			return format.ErrorAt(row.Line, "%w", err)
		default:
			in.RowsRejected++
			w.Reject(rowID, err.Error())
		}
		if number != row.Line {
			w.Displace(rowID, row.Line)
		}
		return w.Err
	})
	if p.Calendar.HasUsedZone && !isCopy {
		in.Timezone = l.zone.String()
	}
	return err
}

// findColumnNames gives the folded names in the headers of the files.
func (l *loader) findColumnNames() map[string]bool {
	names := map[string]bool{}
	for _, in := range l.inputs {
		if in.Fingerprint == "" {
			continue // it is no regular file, or can't be read
		}
		unshared := &input{Delivery: merge.Delivery{Path: in.Path}, file: in.file, size: in.size}
		_ = l.open(unshared, func(_ *format.File, table format.Table) error { // its own reading reports a fault
			for _, name := range table.Header {
				names[cell.Fold(name)] = true
			}
			return nil
		})
	}
	return names
}
