"""Knowledge tracing and answer grading, on pandas and Polars frames.

results = tracebook.run(attempts)
results.mastery
"""

from tracebook._errors import LockedError, ProblemError, Rejection, TracebookError, TracebookWarning, UsageError
from tracebook._project import Project, run
from tracebook._results import Results

__all__ = [
    "LockedError",
    "ProblemError",
    "Project",
    "Rejection",
    "Results",
    "TracebookError",
    "TracebookWarning",
    "UsageError",
    "run",
]
