"""Checks of the game's figures: against other calculations, and against what a fair game needs."""
