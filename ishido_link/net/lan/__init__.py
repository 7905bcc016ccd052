"""Announcing a table on the LAN, and finding those that others announce."""
