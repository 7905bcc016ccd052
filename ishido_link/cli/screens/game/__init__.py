"""The screen of a table, in every mode. `flow` runs it."""
