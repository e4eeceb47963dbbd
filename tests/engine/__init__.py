"""Part 2: the rules, the payouts and the table."""
