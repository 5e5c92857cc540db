package text

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTerms(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"english", "C++, C# and C; c++11", "c++ c# and c c++ 11"},
		{"english", "1.5 V, 15 V, -5, −5, .5, 3-4, 1,000. Next", "1.5 v 15 v -5 -5 .5 3 4 1,000 next"},
		{"english", "Don't, DON’T 'quote' ends.Then", "don't don't quot end then"},
		{"english", "Connected connecting con\u00adnects", "connect connect connect"},
		{"none", "Straße STRASSE cafe\u0301 CAFÉ ＡＢＣ", "strasse strasse café café abc"},
		{"none", "हिन्दी में किताब।", "हिन्दी में किताब"},
		{"english", "栈是LIFO结构。", "栈 是 lifo 结 构"},
		{"none", "الطاقة، الحركية", "الطاقة الحركية"},
		{"turkish", "IŞIK ışık", "ışık ışık"},
		{"none", `<p class="a">x&nbsp;<b>y</b>z<br/>w</p><!-- c --><style>p{}</style>&lt;div&gt;`, "x yz w div"},
		{"none", "vector<int> if a<b and c>d, p=&copy", "vector int if a b and c d p copy"},
	} {
		if got := strings.Join(NewTokenizer(c.language).Terms(Plain(c.text)), " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTrailingZerosDoNotMakeAnotherNumber(t *testing.T) {
	got := NewTokenizer("english").Terms("42.0 -1.50 2,50 100.00 0.0 420 1,000 1.2.0")
	if want := []string{"42", "-1.5", "2,5", "100", "0", "420", "1,000", "1.2.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestArabicFormsShareAStem(t *testing.T) {
	if terms := NewTokenizer("arabic").Terms("الكتاب الكِتَاب كتاب"); len(terms) != 3 || len(slices.Compact(terms)) != 1 {
		t.Errorf("got %q", terms)
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]string{
		"It gives 1.5 V, so the bulb lights. Yes!": "It gives 1.5 V,|so the bulb lights.|Yes!",
		"red, green, blue":                         "red, green, blue",
		"it pops the top. it returns that":         "it pops the top.|it returns that",
		"电路闭合，灯泡发光。很好。":                            "电路闭合，|灯泡发光。|很好。",
		"... !": "",
	} {
		if got := strings.Join(Clauses(text), "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestEveryTermIsValidTextInEveryLanguage(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		tokenizer := NewTokenizer(rapid.SampledFrom(Languages()).Draw(t, "language"))
		plain := Plain(rapid.String().Draw(t, "text"))
		for _, piece := range slices.Concat(tokenizer.Terms(plain), Clauses(plain)) {
			if piece == "" || !utf8.ValidString(piece) {
				t.Fatalf("got %q", piece)
			}
		}
	})
}

func BenchmarkTokenizer(b *testing.B) {
	var corpus strings.Builder
	for random := rand.New(rand.NewPCG(1, 1)); corpus.Len() < 4<<20; {
		fmt.Fprintf(&corpus, "w%xing ", int(math.Pow(15000, random.Float64())))
	}
	b.SetBytes(int64(corpus.Len()))
	var numbers []int32
	for b.Loop() {
		numbers = NewTokenizer("english").AppendNumbers(numbers[:0], Plain(corpus.String()))
	}
}
