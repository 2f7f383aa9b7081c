"""Streamlit widgets and the stage. The only part of the package that imports Streamlit."""
