"""Matches between people who do not know each other: pairing, ratings, blocks and bans."""
