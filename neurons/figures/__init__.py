"""Runs as Plotly figures. They are plain dicts: `go.Figure` would check every value each time."""
