package exact

import (
	"hash/crc32"
	"math"
	"strings"
	"unicode/utf8"
)

// value is a quantity, an expression or an inequality. Each variable stands for a fixed arbitrary number, so
// formulas that are equal in algebra have equal numbers.
type value struct {
	number, tolerance float64
	unit              unit
	relation          string // of number to 0, if it is an inequality
	name              string // the x of x = 3
	hasVariable       bool
	written           string
}

// arbitrary is a number between 1 and 2 that the name alone decides.
func arbitrary(name string) float64 {
	return 1 + float64(crc32.ChecksumIEEE([]byte(name))*0x9e3779b1)/(1<<32)
}

func isNear(a, b, tolerance float64) bool {
	return math.Abs(a-b) <= tolerance+1e-9*min(math.Abs(a), math.Abs(b))
}

// equals lets a bare number stand for the same number of any unit.
func (v value) equals(other value) bool {
	if v.relation != other.relation || v.name != other.name && v.name != "" && other.name != "" {
		return false
	}
	if v.written == other.written && (math.IsNaN(v.number) || math.IsInf(v.number, 0)) {
		return true
	}
	a, b := v.unit, other.unit
	if a.factor == 0 || b.factor == 0 {
		if isNear(v.number, other.number, max(v.tolerance, other.tolerance)) {
			return true
		}
		if a.factor == 0 { // which leaves a percentage beside a share
			a = unit{1, 1}
		} else {
			b = unit{1, 1}
		}
	}
	return isNear(a.dimension, b.dimension, 0) &&
		isNear(v.number*a.factor, other.number*b.factor, max(v.tolerance*a.factor, other.tolerance*b.factor))
}

var functions = map[string]func(float64) float64{
	"√": math.Sqrt, "sqrt": math.Sqrt, "sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "log": math.Log10,
	"ln": math.Log, "exp": math.Exp,
}

// parser reads a formula by recursive descent. Where prose takes over, the formula ends.
type parser struct {
	*cursor
	depth int
}

// values reads a number, an expression, or a chain of them joined by relations. It leaves the cursor where
// it was if there is none.
func (c *cursor) values() (found []value) {
	p, start, name := parser{cursor: c}, c.place, ""
	var before value
	for relation := ""; ; {
		from := c.place
		side, isSide := p.sum()
		if !isSide {
			break
		}
		isLone := side.hasVariable && c.place == from+1 && !isProduct(c.tokens[from])
		if !side.hasVariable {
			side.unit = c.unit()
		}
		for _, t := range c.tokens[from:c.place] {
			side.written += t.text
		}
		side.name, start = name, c.place
		next := p.operator("=", "<", ">", "≤", "≥", "≠")
		switch {
		case relation != "" && relation != "=" && (side.hasVariable || before.hasVariable):
			found = append(found, inequality(before, relation, side))
		case isLone && relation == "":
			if name = side.written; next == "" {
				start = from
			}
		case next == "" || next == "=" || !side.hasVariable && !p.isBeforeVariable():
			found = append(found, side)
		}
		if before, relation = side, next; next == "" {
			break
		}
	}
	c.place = start
	return found
}

func (p *parser) isBeforeVariable() bool {
	ahead := *p.cursor
	side, _ := (&parser{cursor: &ahead}).sum()
	return side.hasVariable
}

func inequality(left value, relation string, right value) value {
	v := value{number: left.number - right.number, relation: relation, hasVariable: true}
	if mirrored := map[string]string{"<": ">", "≤": "≥"}[relation]; mirrored != "" {
		v.number, v.relation = -v.number, mirrored
	} else if relation == "≠" {
		v.number = math.Abs(v.number)
	}
	v.written = left.written + relation + right.written
	return v
}

// operator takes one of the given operators, as a symbol or in words, and returns its symbol.
func (p *parser) operator(wanted ...string) string {
	found, length := p.phrase(p.operators)
	if t := p.peek(0); length == 0 {
		isBetweenDigits := p.peek(-1).kind == digits && p.peek(1).kind == digits
		switch found, length = t.text, 1; {
		case isBetweenDigits && t.text == "x":
			found = "*"
		case isBetweenDigits && t.text == ":" && !p.peek(1).isSpaced:
			found = "/"
		case t.text == "-" && p.isHyphen():
			return ""
		}
	}
	for _, symbol := range wanted {
		if symbol == found {
			p.place += length
			return symbol
		}
	}
	return ""
}

// isHyphen is true of the dash in 1939-1945, x-axis and a list's item.
func (p *parser) isHyphen() bool {
	before, after := p.peek(-1), p.peek(1)
	isLong := func(t token) bool { return t.kind == word && utf8.RuneCountInString(t.text) > 1 }
	if p.peek(0).isSpaced {
		return after.isSpaced && (before.text == "" || before.text == "\n" || isLong(before) && !isProduct(before))
	}
	return isLong(before) && before.isSpaced || isLong(after) && !isProduct(after) || before.kind == digits &&
		after.kind == digits && parseFraction(before.text) < parseFraction(after.text) && p.peek(2).isSpaced
}

// chain reads operands joined by operators, and stops before an operator that has no operand after it.
func (p *parser) chain(operand func() (value, bool), operator func(left value) string) (value, bool) {
	left, isValue := operand()
	for isValue {
		start := p.place
		symbol, right, isRight := operator(left), value{}, false
		if symbol != "" {
			right, isRight = operand()
		}
		if !isRight {
			p.place = start
			break
		}
		a, b := left.number, right.number
		left = value{hasVariable: left.hasVariable || right.hasVariable}
		left.number = map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b}[symbol]
	}
	return left, isValue
}

func (p *parser) sum() (value, bool) {
	return p.chain(p.product, func(value) string { return p.operator("+", "-") })
}

func (p *parser) product() (value, bool) {
	return p.chain(p.signed, func(left value) string {
		if symbol := p.operator("*", "/"); symbol != "" {
			return symbol
		}
		if p.isFactor(left) {
			return "*"
		}
		return ""
	})
}

// isFactor is true of the x in 2x and the bracket in 2(x + 1), but not of a unit.
func (p *parser) isFactor(left value) bool {
	t, ahead := p.peek(0), *p.cursor
	if !left.hasVariable && ahead.unit().factor != 0 && !ahead.take("+", "-") {
		return false
	}
	if t.kind != word || t.isSpaced && p.classes[t.text] != content && t.text != "m" && t.text != "t" {
		return t.text == "√" || t.text == "(" && !t.isSpaced
	}
	if t.isSpaced {
		return isLetter(t) && (left.hasVariable || p.peek(1).kind == symbol || p.operators[p.peek(1).text] != "") ||
			functions[t.text] != nil || t.text == "pi"
	}
	return isLetter(t) || isProduct(t) && p.classes[t.text] == content
}

func isLetter(t token) bool {
	return t.kind == word && utf8.RuneCountInString(t.text) == 1 && t.text < "\u0400"
}

// isProduct is true of a word that may be variables side by side, as in F = ma.
func isProduct(t token) bool {
	return t.kind == word && !isLetter(t) && len(t.text) <= 3 && t.text != "pi" && t.text[0] < utf8.RuneSelf &&
		!isDigit(t.text, len(t.text)-1)
}

// signed reads a power, with any sign or function before it.
func (p *parser) signed() (v value, isValue bool) {
	const deepest = 16
	start := p.place
	if p.depth++; p.depth <= deepest {
		if p.operator("-") != "" {
			v, isValue = p.signed()
			v.number = -v.number
		} else if f := functions[p.peek(0).text]; f != nil && p.take(p.peek(0).text) || p.operator("√") != "" {
			if v, isValue = p.signed(); f == nil {
				f = math.Sqrt
			}
			v.number, v.tolerance = f(v.number), 0
		} else {
			v, isValue = p.power()
		}
	}
	if p.depth--; !isValue {
		p.place = start
	}
	return v, isValue
}

func (p *parser) power() (value, bool) {
	others, base, isValue := p.atom()
	if !isValue {
		return base, false
	}
	switch start, symbol := p.place, p.operator("^", "^2", "^3"); symbol {
	case "^":
		exponent, isExponent := p.signed()
		if !isExponent {
			p.place = start
			break
		}
		base = value{number: math.Pow(base.number, exponent.number), hasVariable: base.hasVariable || exponent.hasVariable}
	case "^2", "^3":
		base = value{number: math.Pow(base.number, parseFraction(symbol[1:])), hasVariable: base.hasVariable}
	}
	base.number *= others
	return base, true
}

// atom returns the m of mc apart from the c, since an exponent takes only the last letter.
func (p *parser) atom() (others float64, v value, isValue bool) {
	t, others := p.peek(0), 1.0
	if p.take("(") {
		v, isValue = p.sum()
		return 1, v, isValue && p.take(")")
	}
	if p.take("pi", "π") {
		return 1, value{number: math.Pi}, true
	}
	if v, isValue = p.number(); isValue || !p.isVariable() {
		return 1, v, isValue
	}
	p.place++
	name := t.text
	if rest, hasPi := strings.CutPrefix(name, "π"); hasPi {
		others, name = math.Pi, rest
	}
	for ; isProduct(t) && len(name) > 1; name = name[1:] {
		others *= arbitrary(name[:1])
	}
	return others, value{number: arbitrary(name), hasVariable: true}, true
}

// isVariable is true of a letter, and of a word that a symbol ties into a formula. A slash does so only
// within a formula, since it also joins words.
func (p *parser) isVariable() bool {
	t, before, after := p.peek(0), p.peek(-1), p.peek(1)
	isTie := func(t token) bool {
		return t.text != "" && t.kind == symbol && strings.Contains("=<>≤≥≠+*^", t.text)
	}
	switch {
	case t.kind != word:
		return false
	case isLetter(t):
		return p.classes[t.text] == content || !t.isSpaced || after.kind == symbol && after.text != "" ||
			before.kind == symbol && before.text != "" || p.operators[after.text] != ""
	case p.classes[t.text] != content && !isProduct(t):
		return false
	}
	isInFormula := isTie(p.peek(-3)) || p.peek(-2).kind == digits || isLetter(p.peek(-2))
	return isTie(before) || isTie(after) || before.kind == digits && !t.isSpaced || isInFormula && before.text == "/" ||
		isProduct(t) && (before.text == "-" || before.text == "(") && p.classes[t.text] == content
}
