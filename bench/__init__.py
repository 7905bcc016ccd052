"""Benchmarks. Each prints its figures beside a baseline from the same run; none is a test."""
