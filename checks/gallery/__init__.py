"""Pictures of every screen of the real program."""
