-- Each file sql/<name>.sql holds one SELECT over the published tables, as 'tracebook query'
-- would take it. Every run publishes its rows as the table <name>, and its opening comment
-- as the table's and columns' comments. A file of comments alone, like this one, makes nothing.
--
-- To try it, save the lines between /* and */ as sql/concept_averages.sql.

/*
-- One row per concept: how well it is known.
--
-- concept_id: The concept.
-- students: How many students have practised it.
-- mean_mastery: Their mean mastery, from 0 to 1.
select concept_id, count(*) as students, avg(mastery) as mean_mastery
from mastery
group by concept_id
order by concept_id
*/
