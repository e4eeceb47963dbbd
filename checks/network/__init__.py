"""Hosts and guests that play with each other as real programs."""
