"""Hosting, joining and meeting friends from the menu."""
