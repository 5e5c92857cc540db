package postgres

import (
	"strings"
	"testing"
)

func TestTypesValuesAndCommentsArrive(t *testing.T) {
	f := newFixture(t)
	f.Exec("alter database " + f.database.Name + " set standard_conforming_strings = off")
	result := f.export(`
		create table t (k integer, b boolean, n bigint, x double, d date, z timestamptz, p timestamp, other uuid);
		insert into t values
			(-2147483648, true, 9223372036854775807, 0.1::double + 0.2, '2026-09-07', '2026-09-07 09:02:11.000001+02',
				'1969-12-31 23:59:59.5', '00000000-0000-0000-0000-000000000007'),
			(1, false, -1, 'nan', 'infinity', 'infinity', '-infinity', null),
			(2, null, null, '-inf', '-infinity', '-infinity', 'infinity', null),
			(3, null, null, '-0.0', '5000-01-01 (BC)', '290000-01-01 (BC) 00:00:00', '294246-01-01', null),
			(4, null, null, null, '5880000-01-01', null, null, null),
			(5, null, null, null, '4714-11-24 (BC)', null, '4714-11-24 (BC) 00:00:00', null),
			(6, null, null, null, '5874897-12-31', null, null, null);
		create table empty (id text);
		comment on table t is 'It''s a \ table; $1';
		comment on column t.k is 'The key.'`)
	if result.Tables != 2 || result.Rows != 7 || result.Warnings != nil {
		t.Errorf("got %+v", result)
	}
	f.Want("set timezone = 'UTC'; select * from s.t order by k",
		"-2147483648|t|9223372036854775807|0.30000000000000004|2026-09-07|2026-09-07 07:02:11.000001+00|"+
			"1969-12-31 23:59:59.5|00000000-0000-0000-0000-000000000007",
		"1|f|-1|NaN|infinity|infinity|-infinity|NULL",
		"2|NULL|NULL|-Infinity|-infinity|-infinity|infinity|NULL",
		"3|NULL|NULL|-0|-infinity|-infinity|294246-01-01 00:00:00|NULL",
		"4|NULL|NULL|NULL|infinity|NULL|NULL|NULL",
		"5|NULL|NULL|NULL|4714-11-24 BC|NULL|4714-11-24 00:00:00 BC|NULL",
		"6|NULL|NULL|NULL|5874897-12-31|NULL|NULL|NULL")
	f.Want("select udt_name from information_schema.columns where table_name = 't' order by ordinal_position",
		"int4", "bool", "int8", "float8", "date", "timestamptz", "timestamp", "text")
	f.Want("select count(*) from s.empty", "0")
	const comments = "select obj_description(oid), col_description(oid, 1), col_description(oid, 2) " +
		"from pg_class where relname = 't'"
	f.Want(comments, `It's a \ table; $1|The key.|NULL`)

	f.export("create table t (k integer, b boolean); comment on column t.b is 'A flag.'")
	f.Want(comments, "NULL|NULL|A flag.")
}

func TestTextStaysText(t *testing.T) {
	f := newFixture(t)
	f.export(`create table t as select generate_subscripts(l, 1) as k, unnest(l) as v from (select [
		'007', '', null, '\N', '\.', e'a\tb\r\n', '''); drop table t; --', 'ü漢😀', 'a' || chr(0) || 'b', repeat('x', 3000000)
	] as l)`)
	f.Want("select v from s.t where k < 10 order by k",
		"007", "", "NULL", `\N`, `\.`, "a\tb\r\n", "'); drop table t; --", "ü漢😀", "a\uFFFDb")
	f.Want("select v = repeat('x', 3000000) from s.t where k = 10", "t")
	wantMentions(t, f.log.notes, `"t" has 1 text(s) with a NUL`)
}

func TestOddNamesArriveAndStayTheSame(t *testing.T) {
	f := newFixture(t)
	f.options.Schema = `My "Schema".x`
	long := "x" + strings.Repeat("é", 40)
	statements := `
		create table "Mixed ""Case""; --" as select 1 as "select", 2 as "a.b $1 %s", 3 as xmin, 4 as xmin_;
		create table "` + long + `1" as select 5 as "` + long + `1", 6 as "` + long + `2";
		create table "` + long + `2" as select 7 as n;
		create table _tracebook_tables as select 8 as n`
	f.export(statements)
	const tables = `select oid, relname from pg_class where relnamespace = '"My ""Schema"".x"'::regnamespace order by oid`
	first := f.Exec(tables)
	f.export(statements)
	f.Want(tables, first)

	f.Exec(`set search_path = "My ""Schema"".x"`)
	f.Want(`select "select", "a.b $1 %s", xmin__, xmin_ from "Mixed ""Case""; --"`, "1|2|3|4")
	one, two := identifier(shorten(long+"1")), identifier(shorten(long+"2"))
	f.Want("select "+one+", "+two+", n from "+one+", "+two, "5|6|7")
	f.Want("select n from _tracebook_tables_", "8")
	wantMentions(t, f.log.notes, `the column "xmin" of`, "is exported as "+one)
}

func TestFitNames(t *testing.T) {
	exact, accents := strings.Repeat("a", 63), "x"+strings.Repeat("é", 40)
	got := fitNames([]string{exact, exact + "b", accents, "a\x00", "a\uFFFD", "ctid"}, systemColumns...)
	want := []string{exact, exact[:54] + "_97aa7c54", accents[:53] + "_85c6ce9f", "a\uFFFD_", "a\uFFFD", "ctid_"}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("got %q, want %q", got[i], want[i])
		}
	}
}

func TestADatabaseThatCannotHoldAllTextIsRefused(t *testing.T) {
	newFixture(t, "template template0 encoding 'LATIN1' locale 'C'").wantFailure(night(1, ""), "encoding is LATIN1")
}
