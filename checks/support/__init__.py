"""What the checks share: ways to start the game, to drive a terminal, and to report."""
