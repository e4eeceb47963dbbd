"""Tests of counting: the simulator, plans, the card, drills and users' files."""
