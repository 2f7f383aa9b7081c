"""Links, experiment files and things to take away."""
