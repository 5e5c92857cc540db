package exact

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/internal/text"
)

func compare(asked, right, said string) (Finding, Statement) {
	r := NewReader("english", func(word string) bool { return word == "list" })
	q := r.Question([]string{text.Notation(asked)}, []string{text.Notation(right)})
	statement := r.Read(q, text.Notation(said))
	return q.Compare(r.Read(q, text.Notation(right)), statement), statement
}

func TestValuesAreComparedAsValues(t *testing.T) {
	for right, c := range map[string]struct{ same, other string }{
		"20 kg":          {"20kg|20 kilograms|20,000 g|twenty kilos|20|20.0 KG", "20 g|2 kg|-20 kg|20 km|20 or 30 kg"},
		"5/8":            {"0.625|10/16|62.5%|five eighths|⅝|5 out of 8|.625|0.63", "8/5|5 + 8|58|0.6"},
		"2 1/2":          {"2.5|2½|two and a half|5/2|2,5", "21/2|2"},
		"y ≥ 7":          {"y>=7|7 <= y", "y > 7|y ≤ 7|y = 7|z ≥ 7"},
		"k < 4":          {"k is less than 4|4>k|k<4", "k > 4|k < 5"},
		"p² + 2pq + q²":  {"(p+q)^2|q^2 + p^2 + 2qp|p<sup>2</sup>+2pq+q<sup>2</sup>", "p^2 + q^2|p² - 2pq + q²"},
		"E = mc^2":       {"e=m*c*c|mc²", "E = m^2c|E = mc"},
		"x = 2, y = 5":   {"y=5 and x=2", "x = 5, y = 2"},
		"3 × 10^8 m/s":   {"300 000 km/s|3x10<sup>8</sup> metres per second|300 million m/s", "3 × 10^8 km/s|3 × 108 m/s"},
		"12 cm²":         {"12 square centimetres|12cm2|1200 mm^2", "12 cm|12 cm³"},
		"-40 °C":         {"minus forty degrees Celsius|−40°C|negative 40", "40 °C|-40 °F"},
		"From 1914-1918": {"1914 to 1918", "1939-1945"},
		"1,200":          {"1200|twelve hundred|one thousand two hundred|١٢٠٠", "1.2|12"},
	} {
		for said := range strings.SplitSeq(c.same, "|") {
			if f, _ := compare("", right, said); f.Recall < 0.99 || f.Conflict > 0 {
				t.Errorf("%q is not taken for %q: %+v", said, right, f)
			}
		}
		for said := range strings.SplitSeq(c.other, "|") {
			if f, _ := compare("", right, said); f.Flag != NumberDiffers || f.Conflict < 1 {
				t.Errorf("%q passes for %q: %+v", said, right, f)
			}
		}
	}
}

func TestASumCopiedFromTheQuestionIsNoAnswer(t *testing.T) {
	for said, want := range map[string]float64{"6 × 7": 0, "6 × 7 = 42": 1, "42": 1} {
		if f, _ := compare("What is 6 × 7?", "42", said); f.Recall != want {
			t.Errorf("%q has %+v", said, f)
		}
	}
}

func TestTurnsOfMeaning(t *testing.T) {
	const metal, owl = "Copper is a stronger conductor than glass.", "Owls hunt voles."
	for _, c := range []struct{ right, said, want string }{
		{metal, "Copper isn’t a stronger conductor than glass.", NegationDiffers},
		{metal, "Copper is a weaker conductor than glass.", Opposite},
		{metal, "Glass is a stronger conductor than copper.", Reversed},
		{metal, "Glass is a weaker conductor than copper.", ""},
		{metal, "Copper is a stronger conductor than glass, so it is not safe to touch.", ""},
		{owl, "Voles are hunted by owls.", ""},
		{owl, "Owls are hunted by voles.", Reversed},
		{owl, "Voles hunt owls.", Reversed},
		{"Wax stops the rot.", "Wax does not stop the rot.", NegationDiffers},
		{"Light passes through glass.", "Light never fails to pass through glass.", ""},
		{"Oak is denser than pine.", "Pine is less dense than oak.", ""},
		{"Oak is denser than pine.", "Oak is less dense than pine.", Opposite},
		{"Bees carry pollen. Birds carry seeds.", "Birds carry pollen. Bees carry seeds.", Reversed},
		{"C + O2 -> CO2", "CO2 -> C + O2", Reversed},
		{"p && q", "p || q", NumberDiffers},
		{"k % 3 == 0", "k % 3 != 0", NumberDiffers},
		{"2.72", "2.7", NumberDiffers},
		{"40", "40%", NumberDiffers},
		{"(4, 1)", "(4,1)", ""},
		{"Salt is soluble.", "Salt is insoluble.", Opposite},
		{"Salt is soluble.", "Salt is not insoluble.", ""},
		{"The valve is not open.", "the valve is shut", ""},
		{"The valve is not open.", "The valve is open.", NegationDiffers},
		{"The wire is connected to the lamp.", "The lamp is connected to the wire.", ""},
		{"Sap moves from roots to leaves.", "Sap moves to leaves from roots.", ""},
		{"Sap moves from roots to leaves.", "Sap moves from leaves to roots.", Reversed},
		{"Leaves draw sap from the roots quickly.", "Sap goes quickly from the roots into leaves.", ""},
		{"Bees make honey, and cows give milk.", "Bees make milk, and cows give honey.", Reversed},
		{"Yes, it floats.", "No, it floats.", Opposite},
		{"Die Lampe leuchtet.", "Die Lampe leuchtet nicht.", NegationDiffers},
		{"La lune attire les océans.", "La lune n'attire pas les océans.", NegationDiffers},
		{"El hierro es más denso que el agua.", "El hierro es menos denso que el agua.", Opposite},
		{"灯泡是亮的", "灯泡不是亮的", NegationDiffers},
		{"التيار يمر في المصباح", "التيار لا يمر في المصباح", NegationDiffers},
		{"परिपथ बंद है", "परिपथ बंद नहीं है", NegationDiffers},
	} {
		if f, _ := compare("", c.right, c.said); f.Flag != c.want || c.want != "" && f.Conflict < 0.5 {
			t.Errorf("%q beside %q has %+v, want %q", c.said, c.right, f, c.want)
		}
	}
}

func TestSpellingIsMendedButNoOtherWordIsMadeTheRightOne(t *testing.T) {
	for right, c := range map[string]struct{ slips, others string }{
		"photosynthesis": {"fotosinthesis photosynthasis photosythesis", "photograph"},
		"pharaoh":        {"farao pharoa", "farmer"},
		"reflection":     {"reflecshun reflcetion", "refraction"},
		"mitosis":        {"mitossis", "meiosis"},
		"exothermic":     {"exothermik", "endothermic"},
		"last":           {"lsat", "list lost"},
		"CO2":            {"", "CO3 CO"},
	} {
		for _, said := range strings.Fields(c.slips) {
			if _, s := compare("", right, said); s.Text != right {
				t.Errorf("%q is read as %q", said, s.Text)
			}
		}
		for _, said := range strings.Fields(c.others) {
			if f, _ := compare("", right, said); f.Recall > 0 {
				t.Errorf("%q passes for %q", said, right)
			}
		}
	}
}

func TestAnyTextIsReadAndAgreesWithItself(t *testing.T) {
	pieces := strings.Fields(`( ) - + * / ^ = < ≥ , . ' : 0 7 1,5 1,000 x m a pi sin √ kg per not by than and one half ` +
		`hundred more less owl hunts degrees % ² 不 é go up <sup> </sup>`)
	piece := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(pieces).Draw(t, "piece") + rapid.SampledFrom([]string{"", " "}).Draw(t, "gap")
	})
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		a := strings.Join(rapid.SliceOfN(piece, 0, 30).Draw(t, "a"), "")
		b := strings.Join(rapid.SliceOfN(piece, 0, 30).Draw(t, "b"), "")
		if f, _ := compare(b, a, b); !(f.Recall >= 0 && f.Recall <= 1 && f.Conflict >= 0 && f.Conflict <= 1) {
			t.Fatalf("%+v", f)
		}
		if f, _ := compare("", a, a); f.Conflict > 0 {
			t.Fatalf("%q contradicts itself: %+v", a, f)
		}
	})
}

func BenchmarkLongAnswers(b *testing.B) {
	var prose strings.Builder
	for i := range 150 {
		fmt.Fprintf(&prose, "Owl%d does not hunt %d voles, ", i%40, i)
	}
	for name, said := range map[string]string{"prose": prose.String(), "brackets": strings.Repeat("(-", 5000)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compare("", prose.String()[:600], said)
			}
		})
	}
}

func TestALikenessThatMayHideAFaultIsInDoubt(t *testing.T) {
	for right, c := range map[string]struct{ doubtful, sure string }{
		"A nitrite": {"A nitrate|a nitrite or an oxide|an oxide", "nitrites|a nytrite"},
		"(4, 1)":    {"(1, 4)|4, 1, 7", "(4,1)"},
		"Bb":        {"BB|bb", "Bb"},
	} {
		for _, said := range strings.Split(c.doubtful+"|"+c.sure, "|") {
			if f, _ := compare("", right, said); (f.Doubt == 1) != strings.Contains("|"+c.doubtful+"|", "|"+said+"|") {
				t.Errorf("%q beside %q: %+v", said, right, f)
			}
		}
	}
	if f, _ := compare("Is it a noun or a verb?", "It is a verb, since it names an act.", "A noun."); f.Flag != Opposite {
		t.Errorf("the other of two choices: %+v", f)
	}
}
