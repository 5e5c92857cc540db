package plot

import (
	"fmt"
	"html/template"
	"math"
)

// Lines is a chart of a few named lines.
type Lines struct {
	Title, XTitle string
	Ticks         []Tick // from left to right; they span the chart
	Low, High     float64
	Lines         []Line
	Level         *Tick // a value to compare the lines with
}

// Tick is a named place on an axis.
type Tick struct {
	At   float64
	Name string
}

// Line joins its points, each an x and a y.
type Line struct {
	Name   string
	Points [][2]float64
}

// strokes differ in dash as well as colour.
var strokes = []struct{ colour, dashes string }{{"#8a8f98", "2 3"}, {"#e08a00", "7 3"}, {"#1fa187", "9 3 2 3"}, {"#3182bd", "none"}, {"#c465a5", "4 4"}}

// SVG draws the chart, with its legend below.
func (l Lines) SVG() template.HTML {
	const left, top, width, height, legendRow = 44, 32, 400, 240, 18
	low, high := l.Low, l.High
	if l.Level != nil {
		low, high = min(low, l.Level.At), max(high, l.Level.At)
	}
	step := roundStep(max(high-low, 0.01) / 8)
	first := math.Floor(low / step)
	last := max(math.Ceil(high/step), first+1)
	from, to := l.Ticks[0].At, l.Ticks[len(l.Ticks)-1].At
	x := func(value float64) float64 { return left + width*(value-from)/(to-from) }
	y := func(value float64) float64 { return top + height*(last-value/step)/(last-first) }

	var c canvas
	c.add(`<text x="%d" y="14" font-size="14" font-weight="600">%s</text>`, left, l.Title)
	for tick := int(first); tick <= int(last); tick++ {
		at := float64(tick) * step
		c.add(`<path d="M%d %.1fh%d" stroke="currentColor" opacity="0.15"/>`, left, y(at), width)
		c.text(left-8, y(at), "end", fmt.Sprintf("%.3g", at))
	}
	for _, tick := range l.Ticks {
		c.text(x(tick.At), top+height+14, "middle", tick.Name)
	}
	c.text(left+width/2, top+height+32, "middle", l.XTitle)
	if l.Level != nil {
		c.add(`<path d="M%d %.1fh%d" stroke="currentColor"/>`, left, y(l.Level.At), width)
		c.text(left+width, y(l.Level.At)-8, "end", l.Level.Name)
	}
	legend := func(line int) float64 { return float64(top + height + 54 + line/2*legendRow) }
	for i, line := range l.Lines {
		stroke, path := strokes[i%len(strokes)], ""
		for _, point := range line.Points {
			path += fmt.Sprintf("%.1f,%.1f ", x(point[0]), y(point[1]))
			c.add(`<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"><title>%s: %.3f</title></circle>`, x(point[0]), y(point[1]), stroke.colour, line.Name, point[1])
		}
		key := float64(left + i%2*width/2)
		c.add(`<g fill="none" stroke="%s" stroke-dasharray="%s" stroke-width="2"><polyline points="%s"/><path d="M%.1f %.1fh32"/></g>`,
			stroke.colour, stroke.dashes, path, key, legend(i))
		c.text(key+40, legend(i), "start", line.Name)
	}
	return c.svg(l.Title, left+width+20, legend(len(l.Lines)+1))
}
