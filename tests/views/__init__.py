"""What is drawn and said, and how keys, clicks and typed lines are taken."""
