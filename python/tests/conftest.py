import tempfile

import pandas as pd
import pytest


@pytest.fixture
def attempts():
    return pd.DataFrame(
        {
            "student_id": ["007", "007", "007", "ann", "ann", "ann"],
            "item_id": ["q1", "q2", "q3"] * 2,
            "concept_id": ["add", "add", "carry"] * 2,
            "correct": [1, 0, 1, 0, 0, 1],
            "answered_at": pd.date_range("2026-03-02 09:00:05", periods=6, freq="min", tz="Europe/Paris"),
        }
    )


@pytest.fixture(autouse=True)
def temporary_files(tmp_path_factory, monkeypatch):
    """Every test must leave no students' data in the temporary folder."""
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield folder
    assert list(folder.iterdir()) == []
