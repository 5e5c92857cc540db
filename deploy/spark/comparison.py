"""Compares the job's tables with a single machine's."""

import pandas as pd
import pyarrow.parquet as pq

TOLERANCE = 1e-5  # absolute; the models compute in 32-bit floats

TABLES = """
    predictions mastery mastery_history mastery_growth stuck_students
    grades grade_aspects answer_clusters question_quality subgroup_quality review_queue
    student_knowledge stale_skills class_concepts study_groups roster_evidence
    group_comparison item_quality learning_curves concept_practice
    student_abilities domain_mastery forecasts forecast_concepts next_practice
    logged_classes class_members classes class_knowledge concepts item_parameters
    roster question_concepts concept_parameters models rejected_rows
""".split()  # noqa: SIM905


def read(path):
    table = pq.read_table(path)
    frame = table.to_pandas()
    types = [(field.name, field.type) for field in table.schema]
    return types, frame.sort_values(list(frame.select_dtypes(exclude="float").columns), ignore_index=True)


def assert_same(output, alone, table):
    (types, rows), (wanted_types, wanted) = read(output / table), read(alone.published(table))
    assert types == wanted_types, table
    pd.testing.assert_frame_equal(rows, wanted, rtol=0, atol=TOLERANCE, obj=table)


def assert_as_on_one_machine(output, school):
    assert sorted(path.name for path in output.iterdir()) == sorted([*TABLES, "tracebook.models"])
    with school.scratch(path.name for path in (school.root / "data").iterdir()) as alone:
        alone.tracebook("models", "import", output / "tracebook.models")
        alone.tracebook("run", "--no-train")
        for table in TABLES:
            assert_same(output, alone, table)
