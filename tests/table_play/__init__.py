"""A person at the table: setting it up, its commands, the coach, and the records pages."""
