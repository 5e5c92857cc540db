package plot

import (
	"fmt"
	"html/template"
)

// Scale colours the values from Low to High.
type Scale struct {
	Low, High float64
	stops     [][3]float64
}

// Shares is a scale from 0 to 1 that grows darker, in blue.
var Shares = Scale{0, 1, [][3]float64{{255, 247, 205}, {165, 215, 195}, {60, 155, 195}, {20, 45, 120}}}

// Signed is a scale from orange at -1, through white, to blue at 1.
var Signed = Scale{-1, 1, [][3]float64{{175, 80, 5}, {246, 246, 246}, {25, 85, 160}}}

// colours returns a value's colour, and one that can be read on it.
func (s Scale) colours(value float64) (fill, ink string) {
	at := max(0, min((value-s.Low)/(s.High-s.Low), 1)) * float64(len(s.stops)-1)
	stop := min(int(at), len(s.stops)-2)
	var rgb [3]float64
	for i, from := range s.stops[stop] {
		rgb[i] = from + (at-float64(stop))*(s.stops[stop+1][i]-from)
	}
	if ink = "#000"; 0.3*rgb[0]+0.59*rgb[1]+0.11*rgb[2] < 125 {
		ink = "#fff"
	}
	return fmt.Sprintf("#%02x%02x%02x", int(rgb[0]), int(rgb[1]), int(rgb[2])), ink
}

// HeatMap is a grid of coloured cells. A place with no cell stays blank.
type HeatMap struct {
	Title         string
	Rows, Columns []string // a column's name must be short, or empty
	Cells         []Cell
	CellWidth     float64
	Scale         Scale
}

// Cell is one value of a heat map, with a short mark to write on it.
type Cell struct {
	Row, Column int
	Value       float64
	Mark        string
}

// SVG draws the map, with its scale below.
func (m HeatMap) SVG() template.HTML {
	const top, rowHeight, swatches, swatchWidth = 22, 24, 40, 5
	left := 0.0
	for _, name := range m.Rows {
		left = max(left, labelWidth(name))
	}
	x := func(column float64) float64 { return left + column*m.CellWidth }
	y := func(row float64) float64 { return top + row*rowHeight }

	var c canvas
	for i, name := range m.Rows {
		c.label(left, y(float64(i)+0.5), name)
	}
	for i, name := range m.Columns {
		c.text(x(float64(i)+0.5), top/2, "middle", name)
	}
	for _, cell := range m.Cells {
		column, row := float64(cell.Column), float64(cell.Row)
		fill, ink := m.Scale.colours(cell.Value)
		c.add(`<g fill="%s"><title>%.2f</title><rect x="%.1f" y="%.1f" width="%.1f" height="%d" fill="%s"/>`,
			ink, cell.Value, x(column), y(row), m.CellWidth-1, rowHeight-1, fill)
		if cell.Mark != "" {
			c.text(x(column+0.5), y(row+0.5), "middle", cell.Mark)
		}
		c.add(`</g>`)
	}
	legend := y(float64(len(m.Rows))) + 12
	for i := range swatches {
		fill, _ := m.Scale.colours(m.Scale.Low + (m.Scale.High-m.Scale.Low)*float64(i)/(swatches-1))
		c.add(`<rect x="%.1f" y="%.1f" width="%d" height="12" fill="%s" shape-rendering="crispEdges"/>`, left+float64(i*swatchWidth), legend, swatchWidth, fill)
	}
	c.text(left, legend+22, "start", fmt.Sprintf("%.2g", m.Scale.Low))
	c.text(left+swatches*swatchWidth/2, legend+22, "middle", m.Title)
	c.text(left+swatches*swatchWidth, legend+22, "end", fmt.Sprintf("%.2g", m.Scale.High))
	return c.svg(m.Title, max(x(float64(len(m.Columns))), left+swatches*swatchWidth)+8, legend+34)
}
