"""The search behind `master` and the solver. Only this package imports NumPy."""

import os

# Our matrices are small: more threads would only spin, and take cores from the arena's other games.
for _variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
