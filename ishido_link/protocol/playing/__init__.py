"""What runs while a match is played: the player's requests, clocks, the pause and chat."""
