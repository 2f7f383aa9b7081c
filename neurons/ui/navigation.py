"""The menu, and what every page does first."""

from pathlib import Path

import streamlit as st

from neurons.ui.address import following_address
from neurons.ui.startup import prepare_server

# Address -> title. Each is a script in pages/.
PAGES = {
    "start": "Start",
    "lessons": "Lessons",
    "data": "Data",
    "mp_neuron": "MP neuron",
    "perceptron": "Perceptron",
    "sigmoid_neuron": "Sigmoid neuron",
    "compare": "Compare",
    "practice": "Practice",
}
_STYLE = Path(__file__).with_name("page.css")


def script_of(page: str) -> str:
    """What `st.switch_page` and `st.page_link` take."""
    return f"pages/{page}.py"


def _menu() -> st.Page:
    st.session_state["menu_built"] = True
    pages = [
        st.Page(script_of(page), title=title, default=page == "start")
        for page, title in PAGES.items()
    ]
    return st.navigation(pages, position="top")


def run_app() -> None:
    st.set_page_config(page_title="Neuron Lab", layout="wide")
    prepare_server()
    page = _menu()
    st.html(_STYLE)
    with following_address(page.url_path) as ready:
        if ready:
            page.run()


def open_page() -> None:
    """Every page calls this first.

    Until a menu has been built once, a freshly started Streamlit runs a deep link's script
    without app.py.
    """
    if "menu_built" not in st.session_state:
        _menu()
        st.rerun()
