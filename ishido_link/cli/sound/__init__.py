"""Music and effects: `notes` are made into samples by `synth`, and a `Speaker` has `player` play them."""
