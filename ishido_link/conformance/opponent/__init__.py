"""The suite as the peer's opponent: connections, the handshake, and play that a case can steer."""
