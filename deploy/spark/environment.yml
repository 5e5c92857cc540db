# What the job, its test and its linters need.
channels: [conda-forge]
dependencies: [python=3.11, pyspark=4.1.2, pyarrow=25.0.0, numpy, pandas, pytest=9.1.1, ruff=0.16.9, mypy=2.3.0]
