"""No row goes missing unseen."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tracebook


def test_rejected_row_is_named_by_frame_position_and_label(attempts, capsys):
    attempts = attempts.assign(student_id=[7, 7, np.nan, 8, 8, 8]).set_axis(list("abcdef"))
    with pytest.raises(tracebook.ProblemError, match=r"attempts, row 2 \(index 'c'\): \"student_id\" is empty") as raised:
        tracebook.run(attempts)
    assert "attempts, row 2: " in capsys.readouterr().err
    results = pickle.loads(pickle.dumps(raised.value)).results
    assert [rejection[:3] for rejection in results.rejections] == [("attempts", 2, "c")]
    assert results.predictions.student_id.tolist() == ["7", "7", "8", "8", "8"]


def test_warning_lists_ten_rows_and_the_results_have_all():
    attempts = pl.DataFrame({"student_id": range(20), "concept_id": "add", "correct": ["1"] * 8 + ["maybe"] * 12})
    with pytest.warns(tracebook.TracebookWarning, match="(?s)attempts, row 8: .*maybe.*and 2 more") as caught:
        results = tracebook.run(attempts, on_problem="warn", progress=False)
    assert caught[0].filename == __file__
    assert [rejection.row for rejection in results.rejections] == list(range(8, 20))


def test_faults_of_several_inputs(attempts):
    with pytest.raises(tracebook.ProblemError) as raised:
        tracebook.run(
            attempts.drop(columns="student_id"),
            ratings=pd.DataFrame({"answer_id": ["nobody's"], "score": [1]}),
            script=[{"id": "Q1", "question": "Why?"}, {"id": "Q2", "question": "How?", "idael": "So."}],
        )
    results = raised.value.results
    assert [rejection[:2] for rejection in results.rejections] == [("attempts", None), ("ratings", 0), ("script", 1)]
    assert 'attempts: no column "student_id"' in str(raised.value)
    assert results.rejected_rows.line.dtype == "Int64"


def test_skipped_and_repeated_rows_warn(attempts):
    attempts = pd.concat([attempts, attempts.head(2)]).assign(correct=pd.array([1, 0, 1, None, 0, 1, 1, 0], "Int64"))
    with pytest.warns(tracebook.TracebookWarning, match="(?s)Skipped 1 of the 8 rows of attempts.*Left out 2 of the 8"):
        assert len(tracebook.run(attempts).predictions) == 5


def test_problem_without_a_rejected_row_raises():
    attempts = pd.DataFrame({"student_id": range(120), "item_id": list("abcdef") * 20, "correct": 0})
    with pytest.raises(tracebook.ProblemError, match="read from attempts earned a mark"):
        tracebook.run(attempts)


def test_wrong_setting(attempts):
    with pytest.raises(tracebook.UsageError, match=r'^settings: unknown field "modle"'):
        tracebook.run(attempts, settings={"tracing": {"modle": "bkt"}})
