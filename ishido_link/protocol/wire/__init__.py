"""One connection and what crosses it: frames, keys, messages and the heartbeat."""
