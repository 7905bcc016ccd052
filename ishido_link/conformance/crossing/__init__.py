"""Interrupting play at chosen moments: what the crossed cases and the soak are made of."""
