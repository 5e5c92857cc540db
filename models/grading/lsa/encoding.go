package lsa

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// formatVersion changes when an earlier release would read a stored space wrongly.
const formatVersion = 1

type header struct {
	Version    int      `json:"version"`
	Language   string   `json:"language"`
	Dimensions int      `json:"dimensions"`
	Terms      []string `json:"terms"`
}

const floatBytes = 4

// Encode writes a line of JSON, then little-endian float32 values: the terms' weights, and each
// term's vector in turn.
func (s *Space) Encode() []byte {
	line, _ := json.Marshal(header{formatVersion, s.Language, s.Dimensions(), s.terms.Words}) // these types cannot fail
	content := slices.Grow(append(line, '\n'), floatBytes*len(s.weights)*(1+s.Dimensions()))
	for _, row := range s.floatRows() {
		content, _ = binary.Append(content, binary.LittleEndian, row)
	}
	return content
}

// Decode reads what Encode wrote.
func Decode(content []byte) (*Space, error) {
	line, rest, _ := bytes.Cut(content, []byte{'\n'})
	var h header
	err := json.Unmarshal(line, &h) // fills the fields that fit, even if another does not
	if h.Version > formatVersion {
		return nil, fmt.Errorf("the semantic space has format %d and this tracebook reads up to %d; upgrade tracebook",
			h.Version, formatVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("the semantic space is damaged: %w", err)
	}
	if h.Dimensions < 0 || h.Dimensions > len(h.Terms) || len(rest) != floatBytes*len(h.Terms)*(1+h.Dimensions) {
		return nil, errors.New("the semantic space is damaged: its size does not fit its terms and dimensions")
	}
	s := newSpace(h.Language, h.Terms, make([]float32, len(h.Terms)), kernel.NewMatrix(len(h.Terms), h.Dimensions))
	for _, row := range s.floatRows() {
		size, _ := binary.Decode(rest, binary.LittleEndian, row) // rest is long enough
		rest = rest[size:]
	}
	return s, nil
}

func (s *Space) floatRows() [][]float32 {
	rows := [][]float32{s.weights}
	for i := range s.vectors.Rows {
		rows = append(rows, s.vectors.Row(i))
	}
	return rows
}
