# Paths start from this folder, which lies in the Tracebook project.
school:
  target: local
  outputs:
    local:
      type: duckdb
      path: analytics.duckdb
      attach:
        - path: ../published/current/tracebook.duckdb
          alias: tracebook
          read_only: true
