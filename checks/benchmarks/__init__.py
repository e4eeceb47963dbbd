"""Speed and memory, beside those of an earlier commit."""
