"""Short guided steps on the real stage. The lessons themselves are in neurons/teaching/lessons."""

from neurons.ui.navigation import open_page
from neurons.ui.teaching.lesson_list import lesson_list
from neurons.ui.teaching.lesson_place import open_place
from neurons.ui.teaching.lesson_step import lesson_step
from neurons.ui.teaching.style import use_style

open_page()
use_style("guided")
if place := open_place():
    lesson_step(place)
else:
    lesson_list()
