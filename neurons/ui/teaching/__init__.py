"""The parts of the Start, Lessons and Practice pages."""
