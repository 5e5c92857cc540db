// Package rowgroups makes a Parquet file from the row groups of others, without decoding them.
package rowgroups

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/apache/arrow-go/v18/parquet/metadata"
)

// magic opens and ends a file. Before the last come the footer and its length, in four bytes.
const magic = "PAR1"

// File is an open Parquet file that DuckDB wrote.
type File struct {
	file   *os.File
	footer *metadata.FileMetaData
}

// Open reads a file's footer.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	footer, err := readFooter(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return &File{file, footer}, nil
}

func readFooter(file *os.File) (*metadata.FileMetaData, error) {
	var trailer [8]byte
	end, err := file.Seek(-int64(len(trailer)), io.SeekEnd)
	if err == nil {
		_, err = io.ReadFull(file, trailer[:])
	}
	size := int64(binary.LittleEndian.Uint32(trailer[:]))
	if err != nil || string(trailer[4:]) != magic || size > end {
		return nil, errors.Join(errors.New("it has no Parquet footer"), err)
	}
	footer := make([]byte, size)
	if _, err := file.ReadAt(footer, end-size); err != nil {
		return nil, err
	}
	return metadata.NewFileMetaData(footer, nil)
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

// Rows gives the number of rows in each group.
func (f *File) Rows() (rows []int64) {
	for _, group := range f.footer.RowGroups {
		rows = append(rows, group.NumRows)
	}
	return rows
}

// Writer adds row groups to a new file.
type Writer struct {
	file   *os.File
	footer *metadata.FileMetaData
	size   int64
}

// Create starts a file with the columns of another.
func Create(path string, like *File) (*Writer, error) {
	footer, err := like.footer.Subset(nil)
	if err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.WriteString(magic); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Writer{file, footer, int64(len(magic))}, nil
}

// Take adds the groups from first to before next. It changes their entries in the source's footer, so each can be
// taken once.
func (w *Writer) Take(source *File, first, next int) error {
	if !w.footer.Schema.Equals(source.footer.Schema) {
		return fmt.Errorf("%s has other columns than %s", source.file.Name(), w.file.Name())
	}
	for _, group := range source.footer.RowGroups[first:next] {
		start, size := group.Columns[0].MetaData.DataPageOffset, int64(0)
		for _, column := range group.Columns {
			chunk := column.MetaData
			offset := chunk.DataPageOffset
			if chunk.DictionaryPageOffset != nil {
				offset = min(offset, *chunk.DictionaryPageOffset)
			}
			start = min(start, offset)
			size = offset + chunk.TotalCompressedSize - start // the chunks stand in order
		}
		if _, err := source.file.Seek(start, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.CopyN(w.file, source.file, size); err != nil {
			return fmt.Errorf("copying a row group of %s: %w", source.file.Name(), err)
		}
		shift := w.size - start
		for _, column := range group.Columns {
			chunk := column.MetaData
			if chunk.DataPageOffset += shift; chunk.DictionaryPageOffset != nil {
				*chunk.DictionaryPageOffset += shift
			}
			// Bloom filters and page indexes are optional, and lie outside the group.
			chunk.BloomFilterOffset, chunk.BloomFilterLength, column.FileOffset = nil, nil, 0
			column.ColumnIndexOffset, column.ColumnIndexLength = nil, nil
			column.OffsetIndexOffset, column.OffsetIndexLength = nil, nil
		}
		group.FileOffset, group.Ordinal = new(w.size), nil
		w.footer.RowGroups, w.footer.NumRows = append(w.footer.RowGroups, group), w.footer.NumRows+group.NumRows
		w.size += size
	}
	return nil
}

// Close writes the footer.
func (w *Writer) Close() error {
	size, err := w.footer.WriteTo(w.file, nil)
	if err == nil {
		_, err = w.file.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(size)), magic...))
	}
	return errors.Join(err, w.file.Close())
}
