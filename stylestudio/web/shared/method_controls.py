"""A control for each option that a method or a study declares."""

from collections.abc import Mapping
from typing import Any

import gradio as gr

from stylestudio.core.methods import Registry
from stylestudio.core.options import Option
from stylestudio.web.shared.markup import private_box


def control(option: Option, **details: Any) -> Any:
    details |= {"value": option.default, "label": option.label, "info": option.hint or None}
    if isinstance(option.default, bool):
        return gr.Checkbox(min_width=280, **details)
    if option.choices:
        return gr.Radio(list(option.choices), **details)
    if option.within and isinstance(option.default, float) and option.within[1] <= 2:
        return gr.Slider(*option.within, step=0.1, buttons=[], min_width=280, **details)
    if option.within:
        return gr.Number(min_width=140, **details)
    return gr.Textbox(**({"lines": 10} if "\n" in option.default else {"max_lines": 1}), **details)


def keep_box() -> gr.Textbox:
    return private_box(
        "", label="Words to keep exactly", placeholder="Optional, with commas between them", max_lines=1
    )


def terms_in(box: str | None) -> list[str]:
    return (box or "").split(",")


def method_choices(methods: Registry[Any]) -> list[tuple[str, str]]:
    return [(f"{name}: {entry.summary}", name) for name, entry in methods.items()]


class MethodControls(dict[str, Any]):
    """By the option's name. Only those of the chosen method are shown, and only theirs count."""

    def __init__(self, methods: Registry[Any], first: str) -> None:
        self._methods, shown = methods, methods.declared(first)
        super().__init__(
            {name: control(each, visible=name in shown) for name, each in methods.declared().items()}
        )

    def shown_for(self, method: str) -> dict[Any, Any]:
        return {own: gr.update(visible=name in self._methods.declared(method)) for name, own in self.items()}

    def chosen(self, method: str, values: Mapping[Any, Any]) -> dict[str, Any]:
        return {name: values[self[name]] for name in self._methods.declared(method)}
