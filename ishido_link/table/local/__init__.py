"""The modes played on one machine. `tables` makes a table for any of them."""
