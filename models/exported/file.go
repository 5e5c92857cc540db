// Package exported is the format of the file that 'tracebook models export' writes.
//
// The file is a line that names the format and its version, then the models in Go's gob encoding,
// then the SHA-256 of both.
package exported

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	heading = "tracebook models, format %d\n"
	// formatVersion changes when an earlier release would read a file wrongly.
	formatVersion = 1
)

// Write encodes models as a file.
func Write[Model any](to io.Writer, all []Model) error {
	sum := sha256.New()
	summed := io.MultiWriter(to, sum)
	_, err := fmt.Fprintf(summed, heading, formatVersion)
	if err := cmp.Or(err, gob.NewEncoder(summed).Encode(all)); err != nil {
		return err
	}
	_, err = to.Write(sum.Sum(nil))
	return err
}

// Read decodes what Write wrote. Gob matches fields by name, so Model may have only those that the caller needs.
func Read[Model any](from io.Reader) (all []Model, err error) {
	buffered := bufio.NewReader(from)
	line, err := buffered.ReadSlice('\n') // so a large file of another kind is never read whole
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	var version int
	if _, err := fmt.Sscanf(string(line), heading, &version); err != nil {
		return nil, errors.New("it is not a file that 'tracebook models export' wrote")
	}
	if version > formatVersion {
		return nil, fmt.Errorf("it has format %d and this tracebook reads up to %d; upgrade tracebook", version,
			formatVersion)
	}
	content, err := io.ReadAll(io.MultiReader(bytes.NewReader(slices.Clone(line)), buffered))
	if err != nil {
		return nil, err
	}
	end := len(content) - sha256.Size
	if end < len(line) || sha256.Sum256(content[:end]) != [sha256.Size]byte(content[end:]) {
		return nil, errors.New("it is damaged or cut short: its checksum does not match; copy or export it again")
	}
	if err := gob.NewDecoder(bytes.NewReader(content[len(line):end])).Decode(&all); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return all, nil
}

// Find reads a file, and returns its model of one task, as it is stored. The course is what else the model needs
// outside a project, or nil if the file lacks that.
func Find(from io.Reader, task string) (model, course []byte, err error) {
	all, err := Read[struct {
		Record          struct{ Task string }
		Content, Course []byte
	}](from)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the model file: %w", err)
	}
	for _, m := range all {
		if m.Record.Task == task {
			return m.Content, m.Course, nil
		}
	}
	return nil, nil, fmt.Errorf("the model file has no %s model", task)
}
