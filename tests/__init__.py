"""The tests, in a folder for each part of the program. docs/CONTRIBUTING.md says how they are written."""

import gc

# With Python's usual threshold, a tenth of the run goes on searching long-lived objects for cycles.
gc.set_threshold(100_000)
