"""Hosting, joining and resuming from the menu."""
