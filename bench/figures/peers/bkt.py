"""Fits pyBKT to each concept of a class's log, and prints each student's chance of a right answer after their last.

Usage: python -m figures.peers.bkt LOG
"""

import json
import sys
from unittest import mock

import pandas

# On import pyBKT calls each of scikit-learn's metrics with lists, and expects no error but a TypeError.
with mock.patch("sklearn.metrics._classification._log_loss", side_effect=TypeError, create=True):
    from pyBKT.models import Model

STARTS = 3


def main(path: str) -> None:
    log = pandas.read_csv(path, dtype={"student_id": str}).rename(
        columns={"student_id": "user_id", "concept_id": "skill_name"}
    )
    log = log.assign(correct=(2 * log.score >= log.max_score).astype(int), order_id=range(len(log)))
    model = Model(seed=1, num_fits=STARTS, parallel=False)
    model.fit(data=log.copy())
    # pyBKT predicts an attempt from the earlier ones, so each student gets one more.
    further = log.drop_duplicates(["user_id", "skill_name"]).assign(order_id=lambda rows: rows.order_id + len(log))
    predicted = model.predict(data=pandas.concat([log, further], ignore_index=True))
    last = predicted[predicted.order_id >= len(log)]
    chances = {
        concept: rows.set_index("user_id").correct_predictions.to_dict() for concept, rows in last.groupby("skill_name")
    }
    print(json.dumps(chances))


if __name__ == "__main__":
    main(sys.argv[1])
