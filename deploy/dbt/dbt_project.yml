name: school
profile: school

flags:
  send_anonymous_usage_stats: false

models:
  school:
    +materialized: table # a view would work only where the publication is attached
