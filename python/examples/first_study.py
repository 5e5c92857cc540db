# %% [markdown]
# # A first study
# Sixty simulated students practise three concepts. What do they know, and who may fail the test?

# %%
import numpy as np
import pandas as pd
import polars as pl

import tracebook

random = np.random.default_rng(1)
ability = pd.Series(random.normal(size=60), index=[f"{number:03}" for number in range(60)])
difficulty = {"fractions": -0.5, "ratios": 0.5, "percentages": 1.5}
attempts = pd.DataFrame(
    {
        "student_id": student,
        "concept_id": concept,
        "item_id": f"{concept}-{day}",
        "correct": random.logistic() < ability[student] - difficulty[concept] + 0.15 * day,
        "answered_at": pd.Timestamp("2026-09-07 09:00:05", tz="Europe/Paris") + pd.Timedelta(days=day, minutes=minute),
    }
    for student in ability.index
    for day in range(10)
    for minute, concept in enumerate(difficulty)
)
test = pd.DataFrame({"assessment_id": "term1", "concept_id": list(difficulty), "max_score": 4})

# %%
results = tracebook.run(attempts, assessments=test)
print(results.mastery.pivot(index="student_id", columns="concept_id", values="mastery").head().round(2))
print(results.forecasts.nsmallest(5, "p_pass")[["student_id", "expected_share", "p_pass"]].round(2))

# %% The simulation knows each student's ability, so the estimates can be checked.
correlation = results.mastery.groupby("student_id")["mastery"].mean().corr(ability)
print(f"Mastery correlates with ability at {correlation:.2f}")
assert correlation > 0.8

# %% Written answers. A Polars frame in gives Polars frames out.
question = {
    "id": "Q1",
    "question": "Why do both bulbs go out when one is unscrewed?",
    "ideal": "There is only one path for the current. The gap opens the circuit.",
    "max_score": 3,
}
texts = ["The current has only one path, and the gap opens the circuit.", "The circuit is open.", "The battery is flat."]
answers = pl.DataFrame({"answer_id": ["a1", "a2", "a3"], "question_id": "Q1", "text": texts})
grades = tracebook.run(answers=answers, script=[question], progress=False).grades
print(grades.select("score", "needs_review", "text"))

# %% A bad row raises an error that names it.
attempts.loc[7, "student_id"] = None
try:
    tracebook.run(attempts.head(30), progress=False)
except tracebook.ProblemError as error:
    print(error)
