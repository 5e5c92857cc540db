# Tracebook's settings. Every key is optional: remove the # before one to change it.

# threads: 2                # default: every core
# memory_limit: 2GB         # for the whole process; default: half of the machine's or container's
# timezone: UTC             # of times that carry no zone, and of the schedule

input:
  # encoding: utf-8         # of text files without a byte-order mark
  # date_order: day-first   # or month-first, for dates such as 03/04/2026; default: each file settles it
  # kc_model: Default       # the KC model to take from a DataShop export
  # columns:                # by folder, Tracebook's name for a column and then the file's
  #   logs: {student_id: Pupil Number}
  # max_scores:             # what a gradebook's questions are out of, by quiz or item; 0 leaves a column out
  #   quiz1 / Q3: 4

tracing:
  # model: ckt-plus
  # max_epochs: 30
  # patience: 0             # stop after this many epochs with no gain; 0 is 1 for ckt-plus and 3 for the others
  # seed: 1

mastery:
  # min_attempts: 3         # on a concept; with fewer, the level is too_little_evidence
  # struggling_below: 0.5
  # mastered_from: 0.8      # between the two, the level is learning
  # widest_interval: 0.5    # from mastery_low to mastery_high; past it, the level is too_little_evidence
  # stuck_attempts: 10      # on a concept, before a student who makes no progress counts as stuck
  # stale_days: 30          # without work on a mastered concept, before it counts as stale

grading:
  # dimensions: 200         # of the semantic space
  # threshold: 0.55         # the cosine above which two texts match
  # language: english
  # language_model: auto    # the one that 'tracebook models fetch' brought, if any; none; or a folder

keep:
  # publications: 3         # counting the current one
  # models: 5               # the newest of each task, besides one in use or pinned

publish:
  # group:                  # a group of users that may read published/; default: the owner alone

schedule:
  # cron: "0 2 * * *"           # when `schedule` runs the job, and when `status` expects a run
  # retrain_cron: "0 2 * * 0"   # when to retrain; default: in every run
