"""What the people on this device have done: ratings, records, streaks and feats."""
