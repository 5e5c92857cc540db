version: 2

sources:
  - name: tracebook
    database: tracebook
    schema: main
    tables:
      - name: mastery
        columns:
          - name: student_id
            data_tests: [not_null]
