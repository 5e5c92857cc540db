-- One row per item with an attempt.
select distinct item_key, item_id from item_tags order by item_key
