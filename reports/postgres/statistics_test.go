package postgres

import (
	"fmt"
	"testing"
)

const namingAnn = "select distinct tablename from pg_stats as p where schemaname = 's' and p::text like '%ann%' order by 1"

func TestTheSampledValuesFollowTheRows(t *testing.T) {
	f := newFixture(t)
	const table = "create table %s as select unnest(%s::text[]) as student_id;"
	both := "['ann', 'ann', 'bob', 'bob']"
	f.export(fmt.Sprintf(table+table+table, "kept", both, "emptied", both, "viewed", both))
	f.Exec("create view v as select * from s.viewed")
	f.Want(namingAnn, "emptied", "kept", "viewed")

	f.export(fmt.Sprintf(table+table, "kept", "['bob', 'bob']", "emptied", "[]"))
	f.Want(namingAnn)
	f.Want("table s.kept union all table s.emptied union all table s.viewed", "bob", "bob")
}

func TestTheSampleIsRenewedWhenFewPagesHaveRows(t *testing.T) {
	f := newFixture(t)
	f.options.Connection.RuntimeParams["default_statistics_target"] = "1" // ANALYZE then reads 300 pages of some 4,000
	const table = "create table %s as select '%s' as student_id, repeat('x', 1900) as padding from range(%d);"
	f.export(fmt.Sprintf(table+table, "emptied", "ann", 16000, "shrunk", "ann", 16000))
	f.Want(namingAnn, "emptied", "shrunk")
	f.export(fmt.Sprintf(table+table, "emptied", "bob", 0, "shrunk", "bob", 2))
	f.Want(namingAnn)
}
