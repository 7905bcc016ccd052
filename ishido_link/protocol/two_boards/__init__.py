"""The link game in which each player has a board, and both choose at once."""
