package query

import (
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestPrint(t *testing.T) {
	const awkward = `select null::text as a, '' as a, 'x,"y"' || chr(10) || chr(27) || chr(155) as "b,c",
		0.1::double + 0.2 as f`
	db := jobtest.New(t).DB
	for _, c := range []struct{ format, statement, want string }{
		{"csv", awkward, "a,a_1,\"b,c\",f\n,\"\",\"x,\"\"y\"\"\n\x1b\u009b\",0.30000000000000004\n"},
		{"json", awkward, `[
{"a":null,"a_1":"","b,c":"x,\"y\"\n\u001b\u009b","f":0.30000000000000004}
]
`},
		{"table", awkward, `a     a_1  b,c                                    f
----  ---  -------------------  -------------------
NULL       x,"y"\n\u001b\u009b  0.30000000000000004
`},
		{"table", "from (values ('分数', 1), ('abcde', 100)) t(name, n) order by n desc;",
			"name     n\n-----  ---\nabcde  100\n分数     1\n"},
		{"json", `select '007' as id, true as b, 170141183460469231731687303715884105727 as h, 0.50 as d, 'nan'::double as n,
			[1, null] as l, {k: 'v'} as s, date '2026-03-04' as day, 'a'::enum('a') as e -- a comment`, `[
{"id":"007","b":true,"h":170141183460469231731687303715884105727,"d":0.50,"n":"nan",` +
			`"l":[1,null],"s":{"k":"v"},"day":"2026-03-04","e":"a"}
]
`},
		{"csv", "select 1 as n where false", "n\n"},
		{"json", "select 1 as n where false", "[\n]\n"},
		{"table", "select 1 as n where false", "n\n-\n"},
		{"table", "select 7 as n from range(5000)", "n\n-\n" + strings.Repeat("7\n", 5000)},
	} {
		var out strings.Builder
		if err := Print(t.Context(), db, c.statement, c.format, &out); err != nil || out.String() != c.want {
			t.Errorf("%s as %s: %v\ngot:\n%.300s\nwant:\n%.300s", c.statement, c.format, err, out.String(), c.want)
		}
	}
}

func TestTableFitsATerminal(t *testing.T) {
	db := jobtest.New(t).DB
	for statement, want := range map[string]string{
		"select 'ice floats because it is less dense' as answer, 1 as n": "answer                       " +
			"n\n---------------------------  -\nice floats because it is     1\nless dense\n",
		"select repeat('分', 15) as a, 1 as n": "a                            " +
			"n\n---------------------------  -\n分分分分分分分分分分分分分   1\n分分\n",
		"select repeat('a', 20) as one, repeat('b', 26) as other": "--- row 1 ---\none    " +
			"aaaaaaaaaaaaaaaaaaaa\nother  bbbbbbbbbbbbbbbbbbbbbbb\n       bbb\n",
		"select 7 as n from range(1000)": "n\n-\n" + strings.Repeat("7\n", 1000),
		"select 7 as n from range(1000000000000)": "n\n-\n" + strings.Repeat("7\n", 1000) +
			"\nThese are the first 1000 rows. For all, pipe to less -S or use --output.\n",
	} {
		var out strings.Builder
		if err := printRows(t.Context(), db, statement, "table", &out, 30); err != nil || out.String() != want {
			t.Errorf("%s: %v\ngot:\n%.300s\nwant:\n%.300s", statement, err, out.String(), want)
		}
	}
}
