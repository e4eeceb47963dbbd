"""Tests of exact odds, charts, counts, indices, bots, tournaments and the coach."""
