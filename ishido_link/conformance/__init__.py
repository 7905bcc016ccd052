"""Tests any implementation of the protocol over a socket."""
