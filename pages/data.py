"""Pick, upload, generate or type the data that every neuron learns from."""

import streamlit as st

from neurons.ui.data.desk import drop_unused_uploads
from neurons.ui.data.layout import choosing, result, source_menu
from neurons.ui.navigation import open_page

open_page()
source_menu()
drop_unused_uploads()

left, right = st.columns([1, 2], gap="medium")
with left:
    choosing()
with right, st.container(key="data_result"):
    result()
