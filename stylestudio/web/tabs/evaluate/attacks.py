"""The Evaluate tab's Anonymization section: the tables of `stylestudio attack`, down to each sentence."""

from collections.abc import Callable, Mapping
from typing import Any

import gradio as gr

from stylestudio.evaluation.attack.rows import ORIGINAL, SENTENCE_ATTACKERS
from stylestudio.evaluation.attack.tables import anonymity_table, cost_table, set_name
from stylestudio.store.attacks import Attack, list_attacks, load_sentences, load_summaries
from stylestudio.store.publishing import attacks_in_studies, publish_attack
from stylestudio.study.side_effects import held_back_notices
from stylestudio.web.security.access import NEEDS_KEY
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import QUIET, macros, notice, parts

_PAGE = 25
_NONE_YET = "Nothing here yet. Run `stylestudio attack CORPUS --method guided`, then come back."
_SCORES = "Perplexity {perplexity:,.0f}, BLEU {bleu:.2f}, BERTScore {bertscore:.3f}, meaning {meaning:.2f}."
_UNCHECKED = QUIET | {"preprocess": False}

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
    def __init__(self, context: Context) -> None:
        self._db, self._access = context.db, context.access
        with gr.Tab("Anonymization", id="anonymization") as tab:
            self._which = gr.Dropdown(label="Evaluation", interactive=True, filterable=False, visible=False)
            self._published = gr.Checkbox(
                label="Show this evaluation to visitors of a public copy", visible=False
            )
            self._tables = gr.HTML(elem_id="ss-attack-tables", apply_default_css=False)
            with gr.Row(visible=False) as self._controls:
                self._label = gr.Dropdown(label="Sentences of", interactive=True, filterable=False)
                self._filter = gr.Dropdown(
                    list(_FILTERS), value="All", label="Show", interactive=True, filterable=False
                )
                self._page = gr.Number(1, label="Page", precision=0, minimum=1)
            self._sentences = gr.HTML(elem_id="ss-attack-sentences", apply_default_css=False)
        choices = [self._which, self._label, self._filter, self._page]
        shown = [self._which, self._tables, self._controls, self._label, self._published]
        self._published.input(self._publish, [self._which, self._published], **_UNCHECKED)
        gr.on([tab.select, self._which.change], self._show_tables, choices[:2], shown, **_UNCHECKED)
        gr.on(
            [each.change for each in choices],
            self._show_sentences,
            choices,
            self._sentences,
            trigger_mode="always_last",
            **_UNCHECKED,
        )

    def _visible(self, request: gr.Request) -> list[Attack]:
        withheld = set() if self._access.allows(request) else attacks_in_studies(self._db)
        shown = (each for each in list_attacks(self._db) if each.id not in withheld)
        return [each for each in shown if each.published or not self._access.is_visitor(request)]

    def _publish(self, attack_id: int, published: bool, request: gr.Request) -> None:
        if not self._access.allows(request):
            raise gr.Error(NEEDS_KEY, print_exception=False)
        publish_attack(self._db, attack_id, bool(published))

    def _show_tables(self, attack_id: int | None, label: str | None, request: gr.Request) -> list[Any]:
        if not (attacks := self._visible(request)):
            message = (
                "No evaluation of anonymization is published here."
                if self._access.is_visitor(request)
                else _NONE_YET
            )
            return [gr.skip(), notice(message), gr.skip(), gr.skip(), gr.skip()]
        attack = next((each for each in attacks if each.id == attack_id), attacks[0])
        rows = load_summaries(self._db, attack.id)
        names = [
            (
                f"{each.corpus_name}, {set_name(each.details)}, {each.details['test_sentences']:,} sentences",
                each.id,
            )
            for each in attacks
        ]
        held_back = held_back_notices(self._db, attack_id=attack.id) if self._access.allows(request) else []
        return [
            gr.update(choices=names, value=attack.id, visible=True),
            parts.notices(held_back)
            + parts.tables([make(attack.details, rows) for make in (anonymity_table, cost_table)]),
            gr.update(visible=True),
            gr.update(
                choices=list(rows),
                value=label if label in rows else next((each for each in rows if each != ORIGINAL), ORIGINAL),
            ),
            gr.update(value=attack.published, visible=self._access.allows(request)),
        ]

    def _show_sentences(
        self, attack_id: int | None, label: str | None, shown: str, page: float | None, request: gr.Request
    ) -> str:
        if attack_id not in [each.id for each in self._visible(request)]:
            return ""
        summary = load_summaries(self._db, attack_id or 0).get(label or "")
        if summary is None:
            return ""
        rows = enumerate(load_sentences(self._db, attack_id or 0, label or ""))
        kept = [(index, row) for index, row in rows if _FILTERS.get(shown, _FILTERS["All"])(row)]
        pages = max(-(-len(kept) // _PAGE), 1)
        number = min(max(int(page or 1), 1), pages)
        card = macros("evaluate").attacked_sentence
        cards = (card(row, _scores(summary, index)) for index, row in kept[(number - 1) * _PAGE :][:_PAGE])
        return "".join([parts.muted(f"{len(kept):,} sentences, page {number} of {pages}."), *cards])


def _scores(summary: Mapping[str, Any], index: int) -> str:
    measured = summary.get("measured", range(len(summary["quality"]["bleu"])))
    if index not in measured:
        return ""
    quality = {name: own[measured.index(index)] for name, own in summary["quality"].items()}
    return _SCORES.format(**quality)
