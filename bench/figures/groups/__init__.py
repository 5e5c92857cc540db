"""The groups of figures. Each function yields the rows of one table."""
