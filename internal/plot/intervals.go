package plot

import (
	"fmt"
	"html/template"
	"math"
)

// Estimate is a named figure and its confidence interval.
type Estimate struct {
	Name             string
	Value, Low, High float64
}

// Intervals draws a dot and a line for each estimate. With fromZero, it marks zero as the value to compare with.
func Intervals(title string, estimates []Estimate, fromZero bool) template.HTML {
	const width, top, rowHeight = 260, 28, 22
	left, low, high := 0.0, math.Inf(1), math.Inf(-1)
	if fromZero {
		low, high = 0, 0
	}
	for _, e := range estimates {
		left, low, high = max(left, labelWidth(e.Name)), min(low, e.Low, e.Value), max(high, e.High, e.Value)
	}
	step := roundStep(max(high-low, 0.004) / 4)
	first := math.Floor(low / step)
	last := max(math.Ceil(high/step), first+1)
	x := func(value float64) float64 { return left + 14 + width*(value/step-first)/(last-first) }
	bottom := top + rowHeight*float64(len(estimates))

	var c canvas
	c.add(`<text x="%.1f" y="14" font-size="14" font-weight="600">%s</text>`, left+14, title)
	for tick := int(first); tick <= int(last); tick++ {
		at, opacity := float64(tick)*step, 0.15
		if fromZero && tick == 0 {
			opacity = 0.8
		}
		c.add(`<path d="M%.1f %dV%.1f" stroke="currentColor" opacity="%g"/>`, x(at), top, bottom, opacity)
		c.text(x(at), bottom+12, "middle", fmt.Sprintf("%.3g", at))
	}
	for i, e := range estimates {
		y := top + rowHeight*(float64(i)+0.5)
		c.label(left, y, e.Name)
		c.add(`<path d="M%.1f %.1fH%.1f" stroke="#3182bd" stroke-width="2"/><circle cx="%.1f" cy="%.1f" r="4" fill="#3182bd"/>`,
			x(e.Low), y, x(e.High), x(e.Value), y)
		c.text(left+width+84, y, "end", fmt.Sprintf("%.4f", e.Value))
	}
	return c.svg(title, left+width+90, bottom+26)
}

// roundStep is the next of 1, 2, 5, 10 and so on, at any power of ten.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
