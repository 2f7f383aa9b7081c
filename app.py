"""Neuron Lab. Start it with `streamlit run app.py`."""

from neurons.ui.navigation import run_app

run_app()
