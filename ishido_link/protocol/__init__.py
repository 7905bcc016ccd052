"""The link protocol, with no I/O: bytes and the time go in; bytes, events and journal entries come out."""
