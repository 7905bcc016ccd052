"""Starting a game on this computer, and the lesson."""
