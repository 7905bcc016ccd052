"""The toolkit that every page is made with. It knows no rules; `shell` explains flows and pages."""
