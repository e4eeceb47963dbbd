"""Part 1: text, the JSON codec, workers and the operating system. Safe files are under storage."""
