package platform

import (
	"fmt"
	"os"
	"path/filepath"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
)

// eachBeside opens each file of f's folder, for an export that comes as several tables.
func eachBeside(f *format.File, use func(*format.File) error) error {
	read := func(path string) error {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || format.IsIgnored(info.Name()) {
			return nil // that file's own reading reports it
		}
		beside, err := f.Open(path, info.Name(), info.Size())
		if err != nil {
			return nil
		}
		defer beside.Close()
		return use(beside)
	}
	directory := filepath.Dir(f.File.Name())
	entries, err := os.ReadDir(directory)
	for _, entry := range entries {
		if err := read(filepath.Join(directory, entry.Name())); err != nil {
			return fmt.Errorf("%s, beside it, can't be read: %s", entry.Name(), err.Error())
		}
	}
	return format.WithoutPath(err)
}

// eachOf passes over some columns of the rows that can be read.
func eachOf(table format.Table, columns []string, visit func(values []string)) error {
	pick := picker(table.Header, columns...)
	return table.Each(func(cells []string, _ int) { visit(pick(cells)) })
}

// picker gives a row's values in some columns. Those that the header lacks are empty.
func picker(header []string, columns ...string) func(cells []string) []string {
	places := cell.Map(columns, func(name string) int { return cell.Find(header, name) })
	return func(cells []string) []string {
		return cell.Map(places, func(at int) string { return cell.Tidy(cell.At(cells, at)) })
	}
}
