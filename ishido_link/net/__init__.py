"""Sockets, on trio: listen, dial, reconnect, discover, map ports, and drive the link's state machine."""
