"""The board and its stones, drawn at each size."""
