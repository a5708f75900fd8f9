"""The controls of `guided`, which both tabs have."""

import gradio as gr

from stylestudio.imitation.base import DEFAULT_STRENGTH


def guided_controls() -> tuple[gr.Slider, gr.Checkbox]:
    strength = gr.Slider(
        0,
        1,
        DEFAULT_STRENGTH,
        step=0.1,
        label="Strength",
        info="Higher changes more, and strays further from your words.",
        buttons=[],
        min_width=280,
    )
    return strength, gr.Checkbox(
        False, label="Quick: rules only, with no rewording by a model", min_width=280
    )
