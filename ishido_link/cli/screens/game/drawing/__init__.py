"""The game screen, drawn from the state of its table."""
