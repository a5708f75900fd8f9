"""An item laid out on the Gradio page, for the game and for a design's sample."""

from collections.abc import Sequence

from stylestudio.web.markup import post


def item_view(text: str, left: Sequence[str], right: Sequence[str], solution: str | None = None) -> str:
    authors = "".join(
        f'<section class="ss-card{" ss-solution" * (side == solution)}"><h3>Posts by Author {side}</h3>'
        f"{''.join(map(post, posts))}</section>"
        for side, posts in (("A", left), ("B", right))
    )
    return (
        f'<div class="ss-item"><section class="ss-card ss-probe"><h3>The text</h3>{post(text)}</section>'
        f'<div class="ss-authors">{authors}</div></div>'
    )
