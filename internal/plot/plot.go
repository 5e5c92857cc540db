// Package plot draws charts as SVG for an offline page. Text takes the page's font and colour, and
// no chart relies on telling red from green.
package plot

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	columnPixels = 7.2 // about the width of a Latin letter, or half a Chinese one
	labelColumns = 34  // a longer label is cut short, and shown whole on hover
)

// canvas collects a chart's elements.
type canvas struct{ elements strings.Builder }

// add writes markup. Every string among the values is escaped.
func (c *canvas) add(format string, values ...any) {
	for i, value := range values {
		if text, ok := value.(string); ok {
			values[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(&c.elements, format, values...)
}

// text writes a line whose start, middle or end is at x, and whose middle is at y.
func (c *canvas) text(x, y float64, anchor, text string) {
	c.add(`<text x="%.1f" y="%.1f" dy=".35em" text-anchor="%s">%s</text>`, x, y, anchor, text)
}

// label writes a row's name to the left of x.
func (c *canvas) label(x, y float64, name string) {
	c.add(`<g><title>%s</title>`, name)
	c.text(x-8, y, "end", shorten(name))
	c.add(`</g>`)
}

func (c *canvas) svg(title string, width, height float64) template.HTML {
	return template.HTML(fmt.Sprintf( //nolint:gosec // add escapes all text
		`<svg role="img" aria-label="%s" width="%.0f" height="%.0f" font-size="12" fill="currentColor">%s</svg>`,
		html.EscapeString(title), width, height, c.elements.String()))
}

// shorten takes the middle out of a long name, since like names often differ only at the end.
func shorten(name string) string {
	total := uniseg.StringWidth(name)
	if total <= labelColumns {
		return name
	}
	var head, tail strings.Builder
	at := 0
	for letters := uniseg.NewGraphemes(name); letters.Next(); at += letters.Width() {
		if at+letters.Width() <= labelColumns*2/3 {
			head.WriteString(letters.Str())
		} else if total-at < labelColumns/3 {
			tail.WriteString(letters.Str())
		}
	}
	return head.String() + "…" + tail.String()
}

// labelWidth is the room that a row's name needs.
func labelWidth(name string) float64 {
	return float64(min(uniseg.StringWidth(name), labelColumns))*columnPixels + 20
}
