"""Tests of the referee and the client."""
