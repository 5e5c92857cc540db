-- One row: a fingerprint of the corpus, the script and the answers.
select concat_ws(
    ' ',
    (select fingerprint_of(corpus_paragraphs) from corpus_paragraphs),
    (select fingerprint_of(script_items) from script_items),
    (select fingerprint_of((answer_id, question_id, student_id, text)) from answers)
)
