-- tags: reference
-- One row per item and concept of it: how hard the mastery model finds it. An item of data/items that the model has not
-- met is an ordinary one.
--
-- item_id: The item.
-- concept_id: One of its concepts; null if it has none.
-- difficulty: In logits, above that of the concept's ordinary item.
-- difficulty_spread: The standard deviation of that estimate.
-- attempts: How many attempts it was fitted to.
-- is_partial: Whether anyone earned only a part of its marks.
select item_id, concept_id, difficulty, sqrt(variance) as difficulty_spread, attempts, is_partial
from item_bank
order by item_id, concept_id
