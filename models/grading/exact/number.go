package exact

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)

// number reads digits or numerals. Its tolerance is half of its last decimal place, if it may have been rounded.
func (c *cursor) number() (v value, isNumber bool) {
	t := c.peek(0)
	if t.kind != digits {
		return c.numeral()
	}
	written := t.text
	if c.hasDecimalComma {
		written = strings.NewReplacer(",", ".", ".", ",").Replace(written)
	}
	if thousands.MatchString(written) {
		written = strings.ReplaceAll(written, ",", "")
	}
	written = strings.Replace(written, ",", ".", 1)
	c.place++
	for len(t.text) <= 3 && c.peek(0).kind == digits && len(c.peek(0).text) == 3 && c.peek(0).start == t.end+1 {
		t = c.peek(0) // 300 000
		written, c.place = written+t.text, c.place+1
	}
	number, err := strconv.ParseFloat(written, 64)
	if err != nil { // a date or a version, such as 1.2.3, equals only itself
		number = arbitrary(written)
	}
	if _, decimals, _ := strings.Cut(written, "."); decimals != "" && len(strings.Trim(written, "0.")) > 1 {
		v.tolerance = math.Pow10(-len(decimals)) / 2
	}
	if c.peek(0).kind == digits && c.peek(1).text == "/" && c.peek(2).kind == digits { // 1 1/2
		number += parseFraction(c.peek(0).text + "/" + c.peek(2).text)
		c.place += 3
	}
	if power := c.numerals[c.peek(0).text]; power.isPower && !power.isPart {
		number, v.tolerance, c.place = number*power.value, v.tolerance*power.value, c.place+1
	}
	v.number = number
	return v, true
}

// numeral reads such as "three hundred and forty-two" or "two thirds".
func (c *cursor) numeral() (v value, isNumber bool) {
	var group float64
	room, start := math.Inf(1), c.place // what is added next must be less than room
	for {
		link := 0
		if text := c.peek(0).text; c.place > start && (text == "-" || c.classes[text] == conjunction && room >= 100) {
			link = 1
		}
		n, isNumeral := c.numerals[c.peek(link).text]
		switch {
		case c.place > start && c.classes[c.peek(0).text] == conjunction && c.numerals[c.peek(2).text].value == 0.5:
			group, c.place = group+0.5, c.place+2 // and a half
		case c.place == start+1 && group > 10 && group < 20 && n.value >= 20 && !n.isPower: // a year
			group, room = 100*group+n.value, 10
		case !isNumeral, n.isPart && group != 1, !n.isPower && n.value >= room:
			v.number += group
			return v, c.place > start
		case !n.isPower:
			if group, room = group+n.value, 0; n.value >= 20 {
				room = 10
			}
		case n.value >= 1000:
			v.number, group, room = v.number+max(group, 1)*n.value, 0, n.value
		default:
			group, room = max(group, 1)*n.value, n.value
		}
		c.place += link + 1
	}
}
