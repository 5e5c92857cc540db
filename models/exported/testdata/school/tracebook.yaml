# A made-up project for the examples of models/tracing/mastery and models/grading. To renew their file, copy this
# folder, run the copy, and export it with --with-answers to ../school.models.
timezone: Europe/London
tracing:
  model: bkt
grading:
  language_model: none
