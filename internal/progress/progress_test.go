package progress

import (
	"strings"
	"testing"
	"time"
)

func TestLogGetsFewPlainLines(t *testing.T) {
	var log strings.Builder
	w := New(&log)
	w.Note("read %s", "\x1b[2Jweek\n3.csv")
	for done := range 101 {
		if done == 40 {
			w.lastLineAt = time.Now().Add(-logInterval)
		}
		w.Advance("training", done, 100)
	}
	if want := "read \\u001b[2Jweek\\n3.csv\ntraining: 40%\n"; log.String() != want {
		t.Errorf("got %q, want %q", log.String(), want)
	}
}
