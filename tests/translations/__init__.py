"""The catalogue of translations."""
