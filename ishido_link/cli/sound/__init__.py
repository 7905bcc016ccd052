"""Music and effects: `notes` are made into samples by `synth`, and a `Speaker` has `player` play them."""

STALLED = 3  # the player's exit status when its device has stopped asking for samples
