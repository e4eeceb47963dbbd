"""The tests, in a folder for each part of the program. docs/CONTRIBUTING.md says how they are written."""
