package exact

import (
	"math"
	"strconv"
	"strings"
)

// unit is a multiple of base units. Each base unit is an arbitrary number, and dimension is their product.
// The zero value is no unit.
type unit struct{ factor, dimension float64 }

// Each line is a base unit's symbol and names, which take prefixes, and then other units of the same dimension.
const unitTable = `m metre meter metro mile=1609.344 mi=1609.344 foot=0.3048 feet=0.3048 ft=0.3048 inch=0.0254 inches=0.0254 yard=0.9144
g gram gramme gramm gramo kilo=1000 tonne=1e6 lb=453.59237 ounce=28.349523125 oz=28.349523125
s second sec segundo seconde sekunde min=60 minute=60 minuto=60 h=3600 hr=3600 hour=3600 hora=3600 heure=3600 day=86400 week=604800
year yr ano month=1/12 decade=10 century=100 centuries=100
l litre liter litro
n newton
j joule cal=4.184 calorie=4.184 kcal=4184
w watt
v volt
a amp ampere
ω ohm
pa pascal
hz hertz
mol mole
byte bit=0.125
c celsius centigrade
f fahrenheit
k kelvin`

var prefixes = map[string]float64{
	"k": 1e3, "kilo": 1e3, "c": 1e-2, "centi": 1e-2, "m": 1e-3, "milli": 1e-3, "mili": 1e-3, "μ": 1e-6, "micro": 1e-6,
	"nano": 1e-9, "mega": 1e6, "giga": 1e9,
}

var units = func() map[string]unit {
	all := map[string]unit{}
	for line := range strings.Lines(unitTable) {
		names := strings.Fields(line)
		base := unit{1, arbitrary(names[0])}
		if names[0] == "l" {
			base = unit{1e-3, math.Pow(arbitrary("m"), 3)}
		}
		for i, entry := range names {
			name, factor, isOther := strings.Cut(entry, "=")
			if all[name] = base; isOther {
				all[name] = unit{parseFraction(factor), base.dimension}
				continue
			}
			for prefix, factor := range prefixes {
				if isSymbol := len([]rune(prefix)) == 1; isSymbol == (i == 0) {
					all[prefix+name] = unit{factor * base.factor, base.dimension}
				}
			}
		}
	}
	speed := arbitrary("m") / arbitrary("s")
	all["mph"], all["kph"], all["nm"] = unit{0.44704, speed}, unit{1 / 3.6, speed}, unit{1e-9, arbitrary("m")}
	all["%"], all["percent"] = unit{0.01, 1}, unit{0.01, 1}
	return all
}()

func unitNamed(name string) (unit, bool) {
	name = unaccented(name)
	u, isUnit := units[name]
	if !isUnit && len(name) > 2 {
		u, isUnit = units[strings.TrimSuffix(name, "s")]
	}
	return u, isUnit
}

// unit reads such as "kg", "degrees C", "square metres" or "m/s^2".
func (c *cursor) unit() unit {
	c.take("°", "degree", "degrees", "deg", "grados", "degrés", "grad", "graus", "gradi", "graden")
	u := c.simpleUnit()
	for start := c.place; u.factor != 0 && c.take("/", "per"); start = c.place {
		below := c.simpleUnit()
		if below.factor == 0 {
			c.place = start
			break
		}
		u = unit{u.factor / below.factor, u.dimension / below.dimension}
	}
	return u
}

func (c *cursor) simpleUnit() unit {
	start, power := c.place, 1.0
	if c.take("square", "sq") {
		power = 2
	} else if c.take("cubic") {
		power = 3
	}
	t := c.peek(0)
	name := strings.TrimRight(t.text, "23")
	u, isUnit := unitNamed(name)
	if !isUnit || name == "a" && t.isSpaced && !t.isCapital {
		c.place = start
		return unit{}
	}
	switch c.place++; {
	case name != t.text:
		power, _ = strconv.ParseFloat(t.text[len(name):], 64)
	case c.take("squared"):
		power = 2
	case c.take("cubed"):
		power = 3
	case c.take("^"):
		exponent, _ := (&parser{cursor: c}).signed()
		power = exponent.number
	}
	return unit{math.Pow(u.factor, power), math.Pow(u.dimension, power)}
}
