package tracing

import (
	"bytes"
	"encoding/gob"
	"strings"
	"testing"
)

func TestNewerModelIsRefused(t *testing.T) {
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(struct {
		Version int
		Tensors string
	}{formatVersion + 1, "laid out another way"}); err != nil {
		t.Fatal(err)
	}
	if _, err := Decode(content.Bytes()); err == nil || !strings.Contains(err.Error(), "upgrade tracebook") {
		t.Errorf("got %v", err)
	}
}
