"""Hosting, joining and finding a table, all on the loopback address."""
