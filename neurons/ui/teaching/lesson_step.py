"""One step of a lesson: a few words and a prediction, beside the stage."""

from functools import cache
from typing import Literal, cast

import streamlit as st

from neurons.figures.views import VIEWS
from neurons.teaching.facts import facts_of
from neurons.teaching.lesson import Shot, lessons
from neurons.teaching.wording import Worded, viewpoint_of, worded
from neurons.ui.navigation import script_of
from neurons.ui.running import run_of
from neurons.ui.teaching.guided_stage import Look, guide_and_stage, guided_stage, open_freely
from neurons.ui.teaching.lesson_place import Place, go_to


def lesson_step(place: Place) -> None:
    id, number = place
    lesson = lessons()[id]
    step, guess = lesson.steps[number - 1], _guesses().get(place)
    last_shot = step.then or step.stage
    shot = step.stage if guess is None else last_shot
    viewpoint = viewpoint_of(lesson, step, shot)
    guided = guided_stage()
    experiment = guided.go_to((place, shot), lesson.runs[shot.run].experiment, viewpoint)

    guide, beside, _ = guide_and_stage()
    with guide:
        with st.container(horizontal=True, vertical_alignment="center", gap=None):
            st.button("All lessons", type="tertiary", on_click=go_to, args=(None,))
            st.caption(f"{lesson.title} · {number}/{len(lesson.steps)}", text_alignment="right")
        st.subheader(step.title, anchor=False)
        _ask(place, _words(place), guess)
        with st.container(horizontal=True, vertical_alignment="center", key="guide_foot"):
            _ways_on(place, answered=guess is not None)
            help = "Take this experiment to its own page, with every setting"
            if st.button("Explore", type="tertiary", icon=":material/open_in_full:", help=help):
                open_freely(experiment, viewpoint)

    curves = _has_curve(shot) or _has_curve(last_shot)
    looks: list[Look] = ["veiled-curve"] if curves and not _has_curve(shot) else []
    looks += [] if lesson.playback else ["only-reset"]
    tools = (*shot.tools, "try", *(["outcome"] if "why" in shot.views else []))
    guided.stage.pinned = facts_of(lesson.runs[shot.pin].experiment).run if shot.pin else None
    guided.stage.pinned_label = "the line before"
    with beside:
        guided.show(run_of(experiment), tools, looks, curves)


def _guesses() -> dict[Place, int]:
    return cast(dict[Place, int], st.session_state.setdefault("lesson_guesses", {}))


@cache
def _words(place: Place) -> Worded:
    lesson = lessons()[place[0]]
    return worded(lesson, lesson.steps[place[1] - 1])


def _has_curve(shot: Shot) -> bool:
    return any(view.slot == "curve" and view.id in shot.views for view in VIEWS)


def _ask(place: Place, words: Worded, guess: int | None) -> None:
    st.markdown(words.text)
    st.markdown(f":violet[**Try it.**] {words.move}")
    st.markdown(f":violet[**Predict.**] {words.question}")
    with st.container(horizontal=True, gap="xsmall", key="options"):
        for index, option in enumerate(words.options):
            st.button(
                option,
                key=f"option_{index}",
                type="primary" if index == guess else "secondary",
                on_click=_guesses().update,
                args=({place: index},),
            )
    with st.container(key="result"):
        if guess == words.right:
            st.success(f"**Right.** {words.result}")
        elif guess is not None:
            st.info(f"**The answer: {words.options[words.right]}.** {words.result}")


def _ways_on(place: Place, answered: bool) -> None:
    id, number = place
    st.button("Previous", disabled=number == 1, on_click=go_to, args=(id, number - 1))
    kind: Literal["primary", "secondary"] = "primary" if answered else "secondary"
    ids = list(lessons())
    later = ids[ids.index(id) + 1 :]
    label, target = "Next", (id, number + 1)
    if number == len(lessons()[id].steps):
        if not later:
            if st.button("Practice", type=kind):
                st.switch_page(script_of("practice"))
            return
        label, target = "Next lesson", (later[0], 1)
    st.button(label, key="next", type=kind, on_click=go_to, args=target)
