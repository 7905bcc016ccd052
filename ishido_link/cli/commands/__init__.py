"""One module for each command, imported only when it runs.

Each has `configure(parser)`, which adds its arguments, and `run(args)`, which returns the exit status.
"""
