"""What hears each event of a table, once the state has taken it in."""
