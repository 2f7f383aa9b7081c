"""What is done once for each server."""

import threading

import streamlit as st
from streamlit import net_util

from neurons.compiling import warm_up

# After the first picture: small runs do not need the compiler, and it would slow them.
COMPILE_AFTER_SECONDS = 4.0


def stay_offline() -> None:
    """Streamlit would ask a web service for our address when another site's page connects."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


@st.cache_resource(show_spinner=False)
def prepare_server() -> None:
    stay_offline()
    timer = threading.Timer(COMPILE_AFTER_SECONDS, warm_up)
    timer.daemon = True
    timer.start()
