-- name: begin
create table if not exists migrations (version integer not null);
create table if not exists defined_macros (fingerprint text not null);

-- name: stored
select max(version) as version, $macros in (from defined_macros) as has_macros from migrations

-- name: record
insert into migrations from generate_series($from + 1, $to);
truncate defined_macros;
insert into defined_macros values ($macros);
