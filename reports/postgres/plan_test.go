package postgres

import "testing"

const tablesInSchema = "select tablename from pg_tables " +
	"where schemaname = 's' and tablename <> '_tracebook_tables' order by 1"

func TestGrantsViewsAndIndexesSurviveANewColumn(t *testing.T) {
	f := newFixture(t)
	f.export("create table t as select 1 as id, 'old' as v")
	f.Exec("create view v as select * from s.t; create index by_id on s.t (id);" +
		"grant usage on schema s to " + f.database.Analyst() + "; grant select on s.t, v to " + f.database.Analyst())
	analyst := f.database.Session()
	analyst.Exec("set role " + f.database.Analyst())

	f.export("create table t as select 2 as id, 'new' as v")
	analyst.Want("table v", "2|new")
	if result := f.export("create table t as select 3 as id, true as added, 'newer' as v"); result.Warnings != nil {
		t.Error(result.Warnings)
	}
	analyst.Want("table v", "3|newer")
	analyst.Want("table s.t", "3|newer|t")
	f.Want("select indexname from pg_indexes where schemaname = 's'", "by_id")
}

func TestWhatLeavesThePublicationGoes(t *testing.T) {
	f := newFixture(t)
	f.export("create table t as select 1 as id, 2 as gone, 3 as retyped; create table gone as select 1 as id")
	f.Exec("alter table s.t add check (gone > 0); create index on s.gone (id); create policy p on s.gone using (id > 0)")
	f.export("create table t as select 'x' as retyped")
	f.Want(tablesInSchema, "t")
	f.Want("select to_json(t) from s.t", `{"retyped":"x"}`)
	f.Want("select table_name, relation from s._tracebook_tables", "t|s.t")
}

func TestWhatAViewNeedsStaysEmptyUntilTheViewGoes(t *testing.T) {
	f := newFixture(t)
	f.export("create table t as select 1 as id, 2 as gone, 3 as retyped; create table gone as select 1 as id")
	f.Exec("create view of_table as select count(*) from s.gone; create view of_columns as table s.t")

	const next = "create table t as select 4 as id, 'x' as retyped"
	wantMentions(t, f.export(next).Warnings,
		`"s"."gone" is no longer published; it stays, empty, until you change or drop view of_table`,
		`"gone" of "s"."t" is no longer published`, `is now text; the old one stays as "retyped_old"`, "view of_columns")
	f.Want("table of_table", "0")
	f.Want("table of_columns", "4|NULL|NULL")
	f.Want("select retyped from s.t", "x")
	if warnings := f.export(next).Warnings; len(warnings) != 3 {
		t.Errorf("the next night warns %q", warnings)
	}

	f.Exec("drop view of_table, of_columns")
	if warnings := f.export(next).Warnings; warnings != nil {
		t.Error(warnings)
	}
	f.Want(tablesInSchema, "t")
	f.Want("select to_json(t) from s.t", `{"id":4,"retyped":"x"}`)
}

func TestOtherPeoplesTablesAreLeftAlone(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	f.Exec("set role " + f.database.Name) // so that no missing right protects them
	f.Exec("create table s.mine as select 'kept' as v; alter table s.a rename to archive;" +
		"create table s.child () inherits (s.b); insert into s.child values (9)")
	f.export(night(2, ""))
	f.Want("select (table s.mine), (select max(night) from s.archive), (table s.child), (select max(night) from s.a)",
		"kept|1|9|2")
	f.Exec("drop table s.child")

	f.wantFailure(night(3, "")+"create table mine as select 'lost' as v", `no export made "s"."mine"`)
	f.Want(nights, only(2))

	f.Exec("drop table s.b; create table s.b as select 7 as night")
	f.wantFailure(night(3, ""), `no export made "s"."b"`)
	f.export("create table a as select 3 as night")
	f.Want("select * from s.a, s.b, s.mine", "3|7|kept")

	f.Exec("alter table s.a add unique (night);" +
		"create table notes (night integer references s.a (night) on delete cascade); insert into notes values (3)")
	f.wantFailure("create table a as select 3 as night", "would change notes")
	f.Want("table notes", "3")

	f.Exec("create schema other; create table other._tracebook_tables as select 'kept' as v")
	f.options.Schema = "other"
	f.wantFailure(night(1, ""), `no export made "other"."_tracebook_tables"`)
}

func TestRightsOnOneSchemaAreEnough(t *testing.T) {
	f := newFixture(t)
	f.Exec("alter database " + f.database.Name + " owner to " + f.database.Analyst())
	f.wantFailure(night(1, ""), `making the schema "s": ERROR: permission denied`)
	f.Exec("create schema s; grant usage, create on schema s to " + f.database.Name)
	f.export(night(1, ""))
	f.export(night(2, ", 1 as added"))
	f.Want(nights, only(2))
}
