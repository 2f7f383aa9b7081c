"""The address bar."""

import streamlit as st

from neurons.data.samples import sample_choice
from neurons.errors import DataError
from neurons.ui.state import choose_data
from neurons.ui.text import complain


def follow_address(page: str) -> None:
    """Open what the address names, once."""
    sample = st.query_params.get("data")
    if sample is None or st.session_state.get("address_read") == sample:
        return
    st.session_state["address_read"] = sample
    try:
        choose_data(sample_choice(sample))
    except DataError as error:
        complain(error)
