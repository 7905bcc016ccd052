"""Looking back at games that were played."""
