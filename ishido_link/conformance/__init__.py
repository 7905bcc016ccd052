"""Tests any peer against docs/protocol.md, over a socket. docs/conformance.md is the manual."""
