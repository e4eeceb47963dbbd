"""The Windows exe, built and played under Wine or on Windows."""
