"""The style sheets beside this file."""

from pathlib import Path

import streamlit as st


def use_style(name: str) -> None:
    st.html(Path(__file__).with_name(f"{name}.css"))
