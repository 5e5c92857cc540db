-- One row per concept and related concept, from the latest `tracebook evaluate tracing`: each
-- concept's 10 nearest, and every pair among the 20 most practised.
--
-- concept_id: The concept; for an item that has none, "item" and the item's id.
-- concept_name: Its name, if the files give one.
-- concept_attempts: How many attempts on it the model learned from.
-- related_concept_id: The other concept.
-- related_concept_name: Its name.
-- relevance: The cosine between their embeddings, from -1 to 1.
-- rank: 1 for the concept's nearest, up to 10; null for one that is further.
-- model: The name of the model whose embeddings these are.
select concept_id, concept_name, concept_attempts, related_concept_id, related_concept_name, relevance, rank, model
from concept_relevance
order by concept_id, relevance desc, related_concept_id
