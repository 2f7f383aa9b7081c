"""Lessons, exercises and textbook runs. Nothing here draws."""
