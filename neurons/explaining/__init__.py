"""A run in words: how it turned out, why, and what to try next."""
