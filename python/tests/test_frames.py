"""What frames may hold, through the real program."""

import datetime as dt
import pickle
import uuid

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tracebook

QUESTION = {
    "id": "007",
    "question": 'Why do both bulbs go out? Say "why": #1 \\ é',
    "ideal": ["There is only one path for the current.\nThe gap opens the circuit."],
    "max_score": np.int64(3),
}
ANSWERS = {
    "answer_id": ["a1", "a2", "a3"],
    "question_id": ["007"] * 3,
    "text": ["The current has one path, and the gap opens the circuit.", "Bananas are yellow.", "The gap."],
}


def test_every_input_reaches_its_table(attempts):
    results = tracebook.run(
        attempts.drop(columns="concept_id"),
        items=attempts[["item_id", "concept_id"]].drop_duplicates(),
        answers=pl.DataFrame(ANSWERS),
        ratings=pd.DataFrame({"answer_id": ["a3"], "score": [1]}),
        script=[QUESTION],
        corpus=pd.Series(["A circuit is a closed path for current.", "A gap stops the current."]),
        students=pd.DataFrame({"student_id": ["007", "ann"], "class_id": "7B"}),
        concepts=pd.DataFrame({"concept_id": ["add", "carry"], "concept_name": ["Adding", "Carrying"]}),
        assessments=pd.DataFrame({"assessment_id": "term1", "concept_id": ["add", "carry"]}),
        settings={"tracing": {"model": "bkt", "seed": np.int64(2)}},
    )
    assert results.mastery[["student_id", "concept_name", "attempts"]].values.tolist() == [
        ["007", "Adding", 2],
        ["007", "Carrying", 1],
        ["ann", "Adding", 2],
        ["ann", "Carrying", 1],
    ]
    assert results.predictions.answered_at.tolist() == attempts.answered_at.tolist()
    assert results.forecasts.student_id.tolist() == ["007", "ann"]
    assert results.class_members.class_id.tolist() == ["7B", "7B"]
    assert "bkt" in results["models"].name.tolist()
    assert results.source_files.set_index("folder").rows_loaded["corpus"] == 2
    grades = results.grades.set_index("answer_id")
    assert grades.score["a1"] > grades.score["a2"]
    assert (grades.human_score["a3"], grades.max_score["a3"]) == (1, 3)

    assert all(isinstance(results[table], pd.DataFrame) for table in results.tables)
    assert results.mastery is results["mastery"]
    assert "review_queue" in dir(results)
    assert not hasattr(results, "mystery")
    with pytest.raises(KeyError, match="mystery"):
        results["mystery"]
    assert pickle.loads(pickle.dumps(results)).grades.equals(results.grades)


def test_pandas_types_give_the_same_results_as_plain_ones(attempts):
    plain = attempts.assign(item_id=["1", "2", "3"] * 2)
    typed = attempts.assign(
        student_id=attempts.student_id.astype("category"),
        item_id=[1.0, 2.0, 3.0] * 2,
        concept_id=attempts.concept_id.astype("string[pyarrow]"),
        correct=attempts.correct.astype("Int64"),
        answered_at=attempts.answered_at.dt.tz_localize(None),
        unused=[{"a": 1}, 2, None, "x", 1j, object()],
        sparse=pd.arrays.SparseArray([0, 0, 1, 0, 0, 0]),
        complex=1j,
    ).set_index(["student_id", "answered_at"])
    before = typed.copy()
    expected, results = tracebook.run(plain), tracebook.run(typed, settings={"timezone": "Europe/Paris"})
    pd.testing.assert_frame_equal(results.predictions, expected.predictions)
    pd.testing.assert_frame_equal(typed, before)


def test_mixed_objects_keep_their_meaning():
    key = uuid.UUID(int=1)
    attempts = pd.DataFrame(
        {
            "student_id": pd.Series([1, 1.0, key, 2**70], dtype=object),
            "item_id": pd.cut([1, 2, 6, 7], [0, 5, 10]),
            "concept_id": [["add", "carry, twice"], "add", np.array([4, 7]), ("add", None)],
            "correct": [True, 0.5, "no", 1],
            "answered_at": [
                dt.date(2026, 3, 1),
                dt.datetime(2026, 3, 2, 9, 30, 5),
                "2026-03-03 10:00:05+01:00",
                pd.Timestamp("2026-03-04"),
            ],
        }
    )
    results = tracebook.run(attempts)
    assert results.predictions[["student_id", "item_id", "credit"]].values.tolist() == [
        [str(key), "(5, 10]", 0],
        ["1", "(0, 5]", 1],
        ["1", "(0, 5]", 0.5],
        [str(2**70), "(5, 10]", 1],
    ]
    assert results.predictions.answered_at.dt.hour.tolist() == [9, 0, 9, 0]
    assert set(results.mastery.concept_id) == {"add", "carry, twice", "4", "7"}


def test_polars_gives_polars():
    key = uuid.UUID(int=1)
    attempts = pl.DataFrame(
        {
            "student_id": pl.Series([key] * 3, dtype=pl.Object),
            "item_id": pl.Series(["q1", "q2", "q3"], dtype=pl.Categorical),
            "concept_id": [["add", "carry"], ["add"], ["add"]],
            "correct": [True, False, True],
            "timestamp": [dt.timedelta(hours=hours) for hours in (3, 1, 2)],
        }
    )
    results = tracebook.run(attempts)
    assert results.predictions.select("student_id", "item_id", "answered_at").rows() == [
        (str(key), item, None) for item in ("q2", "q3", "q1")
    ]
    assert results.mastery.select("concept_id", "attempts").rows() == [("add", 3), ("carry", 1)]


@pytest.mark.parametrize("as_file", [False, True])
def test_script_as_a_table_or_a_file(tmp_path, as_file):
    script = pa.table({"question_id": ["007"] * 2, "kind": ["question", "ideal"], "text": ["Why?", "The gap opens it."]})
    if as_file:
        script = tmp_path / "script.yaml"
        script.write_text("- {id: 007, question: 'Why?', ideal: The gap opens it.}")
    results = tracebook.run(answers=pa.table(ANSWERS), script=script)
    assert results.grade_aspects["aspect_text"].to_pylist() == ["The gap opens it."] * 3


def test_empty_frame_gives_empty_tables(attempts):
    results = tracebook.run(attempts.head(0))
    assert results.mastery.empty
    assert results.predictions.p_correct.dtype == "float64"


@pytest.mark.parametrize(
    ("inputs", "error", "message"),
    [
        ({}, TypeError, "at least one frame"),
        ({"attempts": "week1.csv"}, TypeError, "attempts is a str"),
        ({"attempts": pl.LazyFrame({"a": [1]})}, TypeError, "collect"),
        ({"answers": pd.DataFrame()}, ValueError, "answers has no columns"),
        ({"items": pd.DataFrame([[1, 2]], columns=["a", "a"])}, ValueError, "more than one column named 'a'"),
        ({"corpus": "book.txt"}, TypeError, "corpus must be"),
        ({"corpus": pd.DataFrame({"text": ["a"]})}, TypeError, "corpus must be"),
        ({"corpus": ["a", None]}, TypeError, "none missing"),
        ({"on_problem": "ignore"}, ValueError, "on_problem"),
    ],
)
def test_wrong_arguments(inputs, error, message):
    with pytest.raises(error, match=message):
        tracebook.run(**inputs)
