"""Every lesson, as a card."""

import streamlit as st

from neurons.teaching.lesson import lessons
from neurons.ui.teaching.lesson_place import go_to


def lesson_list() -> None:
    with st.container(key="lesson_list"):
        st.title("Lessons", anchor=False)
        st.markdown("In each step you move something, make a guess, and see what happens.")
        with st.container(key="lesson_cards"):
            for number, (id, lesson) in enumerate(lessons().items(), start=1):
                st.button(
                    f"**{number}\\. {lesson.title}** {lesson.about} *{len(lesson.steps)} steps*",
                    key=f"lesson_{id}",
                    width="stretch",
                    on_click=go_to,
                    args=(id,),
                )
