"""HTML pieces shared by the tabs. All text passes through `escape`: `gr.HTML` sanitizes nothing."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from html import escape
from typing import Literal

from stylestudio.progress import Progress

_TOKEN = re.compile(r"\s+|\w+(?:['’]\w+)*|.", re.DOTALL)


def post(text: str) -> str:
    """Pre-wrapped, not Markdown: the asterisks and blank lines are evidence of style."""
    return f'<div class="ss-post" dir="auto">{escape(text)}</div>'


def word_diff(before: str, after: str) -> str:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    # A word and the space after it move together, or lone matching spaces would shred the diff.
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=False)
    parts = []
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = escape("".join(old[old_start:old_end])), escape("".join(new[new_start:new_end]))
        if action == "equal":
            parts.append(added)
        else:
            parts.append(
                (f"<del>{removed}</del>" if removed else "") + (f"<ins>{added}</ins>" if added else "")
            )
    return f'<div class="ss-post ss-diff" dir="auto">{"".join(parts)}</div>'


def notice(message: str, kind: Literal["info", "warning", "error"] = "info") -> str:
    role = "alert" if kind == "error" else "status"
    return f'<div class="ss-notice ss-{kind}" role="{role}">{escape(message)}</div>'


def flag_list(messages: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(message)}</li>" for message in messages)
    return f'<ul class="ss-flags">{items}</ul>' if items else ""


def progress_bar(progress: Progress) -> str:
    amount = f' value="{progress.done}" max="{progress.total}"' if progress.total else ""
    return (
        f'<div class="ss-progress" role="status">{escape(str(progress))}'
        f'<progress aria-label="Progress"{amount}></progress></div>'
    )
