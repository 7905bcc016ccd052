"""Runs a game of any mode: commands go in, one stream of events comes out, and there is no terminal."""
