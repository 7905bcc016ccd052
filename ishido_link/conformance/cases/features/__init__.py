"""The cases for each feature, from section 17 of docs/protocol.md on."""
