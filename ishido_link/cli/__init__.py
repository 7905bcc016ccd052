"""Commands, and the front ends to a table: screens, `--json` and `script`. No rules live here."""
