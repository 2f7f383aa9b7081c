"""Which step is open. The address holds it: /lessons?lesson=<id>&step=<n>."""

import streamlit as st

from neurons.teaching.lesson import lessons
from neurons.ui.address import page_parameters, set_page_parameters

Place = tuple[str, int]  # a lesson's id, and a step counted from 1


def go_to(lesson: str | None, step: int = 1) -> None:
    """With no lesson, to the list."""
    set_page_parameters({"lesson": lesson, "step": str(step)} if lesson else {})


def open_place() -> Place | None:
    asked = page_parameters()
    id, step = asked.get("lesson"), asked.get("step", "1")
    if id is None:
        return None
    if id not in lessons():
        st.warning("That link names a lesson that is not here. Pick one below.")
        return None
    if step not in [str(number + 1) for number in range(len(lessons()[id].steps))]:
        st.toast("That lesson has no such step, so here is its first.")
        go_to(id)
        return id, 1
    return id, int(step)
