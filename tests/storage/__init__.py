"""Stored files: saves, history, settings, caches and players' records."""
