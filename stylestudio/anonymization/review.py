"""Putting each method's rewrites of a document through the gate."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from stylestudio.anonymization.preparation import Sentence
from stylestudio.anonymization.result import Status
from stylestudio.checks.facts import changed_facts
from stylestudio.checks.gate import verdicts
from stylestudio.core.rewrites import Flag, Rewrite
from stylestudio.text.document import unwrapped
from stylestudio.text.hidden import remove_hidden
from stylestudio.text.similarity import words
from stylestudio.text.verbatim import Marked


def review(
    sentences: Sequence[Sentence],
    proposals: Sequence[Rewrite],
    *,
    read_meaning: bool = True,
    strict: bool = True,
) -> list[tuple[Status, Rewrite]]:
    """A rewrite that does not pass is put on offer, and the original stays. Unless `strict`, a mere doubt flags it."""
    texts = [unwrapped(remove_hidden(each.output)[0]).strip() for each in proposals]
    changed = [at for at, text in enumerate(texts) if text != sentences[at].text]
    check = None
    if read_meaning and changed:
        from stylestudio.checks.meaning import MeaningCheck

        check = MeaningCheck()
    found = dict(
        zip(changed, verdicts([(sentences[at].marked, texts[at]) for at in changed], check), strict=True)
    )
    reviewed: list[tuple[Status, Rewrite]] = []
    for at, (sentence, proposal) in enumerate(zip(sentences, proposals, strict=True)):
        verdict = found.get(at)
        if verdict is None:
            rewrite = replace(proposal, input=sentence.text, output=sentence.text, reasons=())
        elif verdict.passes:
            rewrite = replace(proposal, output=texts[at], doubt=max(proposal.doubt, verdict.doubt))
        else:
            objections = tuple(by_kind((*verdict.faults, *verdict.doubts)))
            # One that has reworded a name or a number is not even offered, since no mask would cover that.
            escapes = Marked(sentence.text, sentence.protected).lost_in(texts[at])
            offer = None if escapes else texts[at] or None
            rewrite = Rewrite(sentence.text, sentence.text, refused=offer, objections=objections)
        if not strict and rewrite.refused and not (verdict and verdict.faults):
            reviewed.append(
                ("flagged", Rewrite(sentence.text, rewrite.refused, rewrite.objections, doubt=1.0))
            )
        else:
            reviewed.append((_status(rewrite), rewrite))
    return reviewed


def _status(rewrite: Rewrite) -> Status:
    if rewrite.output == rewrite.input:
        return "refused" if rewrite.objections else "unchanged"
    return "tidied" if words(rewrite.output) == words(rewrite.input) else "rewritten"


def facts_changed(sentence: Sentence, rewrite: str) -> list[Flag]:
    return by_kind(changed_facts(sentence.text, rewrite, names=sentence.names, quotations=sentence.quoted))


def by_kind(flags: Iterable[Flag]) -> list[Flag]:
    """A sentence's flags name the kind of fact alone: "number", where a post's says "number-lost"."""
    messages: dict[str, list[str]] = {}
    for flag in flags:
        messages.setdefault(flag.kind.partition("-")[0], []).append(flag.message)
    return [Flag(kind, ". ".join(own)) for kind, own in messages.items()]
