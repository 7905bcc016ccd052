"""Cases made from tables, for what goes wrong only where two things meet. Each has a `+` in its name."""
