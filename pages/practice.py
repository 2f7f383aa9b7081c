"""Your turn: place a line, work out an update, or check homework."""

import streamlit as st

from neurons.ui.address import page_parameters, set_page_parameters
from neurons.ui.navigation import open_page
from neurons.ui.state import bound
from neurons.ui.teaching.homework_form import check_homework
from neurons.ui.teaching.style import use_style
from neurons.ui.teaching.your_turn import place_the_line, work_out_the_update

TASKS = {
    "line": ("Place the line", place_the_line),
    "update": ("Next update", work_out_the_update),
    "homework": ("Check my homework", check_homework),
}

open_page()
use_style("guided")
task = page_parameters().get("task", "")
if task not in TASKS:
    task = "line"
st.segmented_control(
    "Task",
    list(TASKS),
    format_func=lambda id: TASKS[id][0],
    required=True,
    label_visibility="collapsed",
    **bound("task", task, lambda chosen: set_page_parameters({"task": chosen})),
)
TASKS[task][1]()
