// Package progress reports on a run: with a bar on a terminal, and in a few plain lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logInterval is how long a log stays silent before it shows that a task is still moving.
const logInterval = time.Minute

// Writer is a job.Progress that several goroutines may share.
type Writer struct {
	mutex      sync.Mutex
	out        io.Writer
	isTerminal bool
	lastLineAt time.Time
	bar        *progressbar.ProgressBar
	task       string
}

// New reports to out.
func New(out io.Writer) *Writer {
	return &Writer{out: out, isTerminal: TerminalWidth(out) > 0, lastLineAt: time.Now()}
}

// TerminalWidth is the number of columns that out shows, or 0 if it is no terminal.
func TerminalWidth(out io.Writer) int {
	file, ok := out.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// Advance reports that done of total units of a task are finished.
func (w *Writer) Advance(task string, done, total int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch {
	case done >= total:
		w.clearBar()
	case w.isTerminal:
		if w.bar == nil || task != w.task || total != w.bar.GetMax() {
			w.clearBar()
			w.task, w.bar = task, progressbar.NewOptions(total,
				progressbar.OptionSetWriter(w.out),
				progressbar.OptionSetDescription(Printable(task)),
				progressbar.OptionSetWidth(24),
				progressbar.OptionThrottle(100*time.Millisecond))
		}
		_ = w.bar.Set(done) // a bar that cannot be drawn is no reason to stop a run
	case time.Since(w.lastLineAt) >= logInterval:
		w.writeLine(fmt.Sprintf("%s: %d%%", task, 100*done/total))
	}
}

// Note writes one line.
func (w *Writer) Note(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.clearBar()
	w.writeLine(fmt.Sprintf(format, args...))
}

// Close takes an unfinished bar off the terminal.
func (w *Writer) Close() {
	w.Advance("", 0, 0)
}

func (w *Writer) writeLine(line string) {
	fmt.Fprintln(w.out, Printable(line))
	w.lastLineAt = time.Now()
}

func (w *Writer) clearBar() {
	if w.bar != nil {
		_ = w.bar.Clear()
		w.bar = nil
	}
}

// Printable spells out, as JSON would, the characters that would break a line, reorder it or
// command a terminal.
func Printable(text string) string {
	var printable strings.Builder
	printable.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '\n':
			printable.WriteString(`\n`)
		case r == '\t':
			printable.WriteString(`\t`)
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&printable, `\u%04x`, r)
		default:
			printable.WriteRune(r)
		}
	}
	return printable.String()
}
