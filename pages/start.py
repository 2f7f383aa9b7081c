"""The first page: one neuron to play with, and the ways on."""

import streamlit as st

from neurons.ui.component import mount
from neurons.ui.navigation import open_page, script_of
from neurons.ui.teaching.style import use_style

DISH_JUDGE = {
    "names": ("quantity", "taste", "presentation"),
    "inputs": (0, 1, 1),
    "weights": (3, 7, 5),
    "threshold": 10,
}
WAYS_ON = (
    ("lessons", "Start the lessons", "Short steps, from zero."),
    ("mp_neuron", "MP neuron", "Counts its inputs."),
    ("perceptron", "Perceptron", "Learns from its mistakes."),
    ("sigmoid_neuron", "Sigmoid neuron", "Says how sure it is."),
    ("data", "Your own data", "Upload, type or draw it."),
)

open_page()
use_style("start")
with st.container(key="start", gap="small"):
    st.title("Neuron Lab", anchor=False)
    st.markdown("See how a neuron decides and learns. This one judges a dish: flip a switch.")
    mount("start/judge.js", DISH_JUDGE, "judge", with_plotly=False)
    with st.container(key="ways_on"):
        for page, title, about in WAYS_ON:
            st.page_link(script_of(page), label=f"**{title}** {about}", width="stretch")
