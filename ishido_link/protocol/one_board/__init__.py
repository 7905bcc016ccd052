"""The kind of link game in which two players take turns on one board."""
