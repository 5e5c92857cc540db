-- These run in PostgreSQL, which numbers its parameters.

-- name: settings
-- $1 limits each wait for a lock. Keepalives free the locks of an export whose machine has vanished.
-- With row security off, a policy that would hide rows from a delete is an error.
select
    set_config('lock_timeout', $1, true),
    set_config('tcp_keepalives_idle', '60', true),
    set_config('row_security', 'off', true)

-- name: try_turn
select pg_try_advisory_xact_lock(hashtextextended('tracebook export ' || $1, 0))

-- name: await_turn
select pg_advisory_xact_lock(hashtextextended('tracebook export ' || $1, 0))

-- name: has_schema
select exists (select from pg_namespace where nspname = $1)

-- name: relations
-- All that takes a table's name in the schema $1. Dependents are what would stop a drop, such as views.
select
    c.oid,
    c.relname as name,
    coalesce(obj_description(c.oid, 'pg_class'), '') as comment,
    array(
        select distinct regexp_replace(pg_describe_object(d.classid, d.objid, 0), '^rule _RETURN on ', '')
        from pg_depend as d
        where d.deptype = 'n'
            and (d.refclassid, d.refobjid) in (('pg_class'::regclass, c.oid), ('pg_type'::regclass, c.reltype))
            and not exists (
                select from pg_depend as part
                where (part.classid, part.objid, part.refobjid, part.deptype) = (d.classid, d.objid, c.oid, 'a')
            )
        order by 1
    ) as dependents,
    array(
        select conrelid::regclass::text from pg_constraint
        where confrelid = c.oid and confdeltype in ('c', 'n', 'd')
        order by 1
    ) as cascades_to
from pg_class as c
join pg_namespace as n on n.oid = c.relnamespace
where n.nspname = $1
order by c.relname

-- name: columns
-- The columns of the table with the oid $1.
select
    a.attnum as number,
    a.attname as name,
    format_type(a.atttypid, a.atttypmod) as type,
    coalesce(col_description(a.attrelid, a.attnum), '') as comment,
    array(
        select distinct regexp_replace(pg_describe_object(d.classid, d.objid, 0), '^rule _RETURN on ', '')
        from pg_depend as d
        where (d.refclassid, d.refobjid, d.refobjsubid, d.deptype) = ('pg_class'::regclass, a.attrelid, a.attnum, 'n')
            and not exists (
                select from pg_depend as part
                where (part.classid, part.objid, part.refobjid, part.refobjsubid, part.deptype)
                    = (d.classid, d.objid, a.attrelid, a.attnum, 'a')
            )
        order by 1
    ) as dependents
from pg_attribute as a
where a.attrelid = $1 and a.attnum > 0 and not a.attisdropped
order by a.attnum

-- name: has_met_rows
-- Whether the last ANALYZE of the table $1 found any.
select reltuples > 0 from pg_class where oid = $1::text::regclass

-- name: has_sampled_values
select exists (select from pg_stats where schemaname = $1 and tablename = $2 and null_frac < 1)

-- name: give_up_before_deadlock
-- A session looks for a deadlock once it has waited for deadlock_timeout. The next statement gives up well before.
select set_config('statement_timeout', least(setting::integer / 4 + 1, 250)::text, true)
from pg_settings
where name = 'deadlock_timeout'

-- name: readers
-- The other sessions that hold a lock on the tables with the oids $1.
select coalesce(string_agg(distinct pid::text, ', '), 'none now')
from pg_locks
where relation = any($1) and granted and pid <> pg_backend_pid()
    and database = (select oid from pg_database where datname = current_database())
