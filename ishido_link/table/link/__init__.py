"""Tables whose other seat is at the far end of the link. `tables` makes them."""
