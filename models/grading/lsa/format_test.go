package lsa

import (
	"strings"
	"testing"
)

func TestNewerSpaceIsRefused(t *testing.T) {
	_, err := Decode([]byte(`{"terms": 3, "version": 999}`))
	if err == nil || !strings.Contains(err.Error(), "upgrade tracebook") {
		t.Errorf("got %v", err)
	}
}
