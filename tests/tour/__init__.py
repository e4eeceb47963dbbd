"""The tour and the daily challenge."""
