"""The Evaluate tab's Anonymization section: the tables of `stylestudio attack`, down to each sentence."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import gradio as gr

from stylestudio.evaluation.attack.names import ORIGINAL, SENTENCE_ATTACKERS
from stylestudio.evaluation.attack.tables import anonymity_table, cost_table
from stylestudio.store.attacks import list_attacks, load_sentences, load_summaries
from stylestudio.store.database import Database
from stylestudio.web.evaluate.markup import table
from stylestudio.web.markup import flag_list, notice, word_diff

_PAGE = 25
_NONE_YET = "Nothing here yet. Run `stylestudio attack CORPUS --method gan`, then come back."
_QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private", "preprocess": False}

Row = Mapping[str, Any]


def _caught(row: Row) -> int:
    return sum(row["guesses"][kind] == row["author"] for kind in SENTENCE_ATTACKERS)


_FILTERS: dict[str, Callable[[Row], bool]] = {
    "All": lambda _: True,
    "Changed": lambda row: row["output"] != row["original"],
    "Author still named": lambda row: _caught(row) > 0,
    "Every attacker fooled": lambda row: not _caught(row),
    "A fact changed": lambda row: bool(row["flags"]),
}


class AttackSection:
    def __init__(self, db: Database) -> None:
        self._db = db
        with gr.Tab("Anonymization", id="anonymization") as tab:
            self._which = gr.Dropdown(label="Evaluation", interactive=True, filterable=False, visible=False)
            self._tables = gr.HTML(elem_id="ss-attack-tables", apply_default_css=False)
            with gr.Row(visible=False) as self._controls:
                self._label = gr.Dropdown(label="Sentences of", interactive=True, filterable=False)
                self._filter = gr.Dropdown(
                    list(_FILTERS), value="All", label="Show", interactive=True, filterable=False
                )
                self._page = gr.Number(1, label="Page", precision=0, minimum=1)
            self._sentences = gr.HTML(elem_id="ss-attack-sentences", apply_default_css=False)
        choices = [self._which, self._label, self._filter, self._page]
        shown = [self._which, self._tables, self._controls, self._label]
        gr.on([tab.select, self._which.change], self._show_tables, choices[:2], shown, **_QUIET)
        gr.on(
            [each.change for each in choices],
            self._show_sentences,
            choices,
            self._sentences,
            trigger_mode="always_last",
            **_QUIET,
        )

    def _show_tables(self, attack_id: int | None, label: str | None) -> list[Any]:
        attacks = list_attacks(self._db)
        if not attacks:
            return [gr.skip(), notice(_NONE_YET), gr.skip(), gr.skip()]
        attack = next((each for each in attacks if each.id == attack_id), attacks[0])
        rows = load_summaries(self._db, attack.id)
        names = [
            (
                f"{each.corpus_name}, {each.details['setting']} set, {each.details['test_sentences']:,} sentences",
                each.id,
            )
            for each in attacks
        ]
        return [
            gr.update(choices=names, value=attack.id, visible=True),
            "".join(table(make(attack.details, rows)) for make in (anonymity_table, cost_table)),
            gr.update(visible=True),
            gr.update(
                choices=list(rows),
                value=label if label in rows else next((each for each in rows if each != ORIGINAL), ORIGINAL),
            ),
        ]

    def _show_sentences(
        self, attack_id: int | None, label: str | None, shown: str, page: float | None
    ) -> str:
        summary = load_summaries(self._db, attack_id or 0).get(label or "")
        if summary is None:
            return ""
        rows = enumerate(load_sentences(self._db, attack_id or 0, label or ""))
        kept = [(index, row) for index, row in rows if _FILTERS.get(shown, _FILTERS["All"])(row)]
        pages = max(-(-len(kept) // _PAGE), 1)
        number = min(max(int(page or 1), 1), pages)
        cards = (
            _card(row, {name: own[index] for name, own in summary["quality"].items()})
            for index, row in kept[(number - 1) * _PAGE :][:_PAGE]
        )
        return f'<p class="ss-muted">{len(kept):,} sentences, page {number} of {pages}.</p>{"".join(cards)}'


def _card(row: Row, quality: Mapping[str, float]) -> str:
    guesses = ", ".join(
        f"{kind}: {guess}{' (right)' * (guess == row['author'])}" for kind, guess in row["guesses"].items()
    )
    scores = "Perplexity {perplexity:,.0f}, BLEU {bleu:.2f}, BERTScore {bertscore:.3f}, meaning {meaning:.2f}.".format(
        **quality
    )
    return (
        f'<article class="ss-card">{word_diff(row["original"], row["output"])}{flag_list(row["flags"])}'
        f'<p class="ss-muted ss-note">By {escape(row["author"])}. {escape(guesses)}. {scores}</p></article>'
    )
