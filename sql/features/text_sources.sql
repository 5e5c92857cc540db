-- One row: a fingerprint of the corpus, the script and the answers.
select texts_fingerprint(null)
