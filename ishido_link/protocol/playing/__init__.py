"""What runs while a match is played and is never journalled: wishes, clocks, the pause and chat."""
