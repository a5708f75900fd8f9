"""All that an annotator's browser is told. No answer, method, author, item number or study name is in it."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from stylestudio.store.base import now
from stylestudio.store.study_tables import Step, Study, StudyAuthor, StudyItem
from stylestudio.study.assignment.platforms import Outcome, Visitor, exit_address, exit_code
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS, Kind
from stylestudio.study.studies import settings_of

Screen = dict[str, Any]


def side_of(step: Step, role: str | None) -> str | None:
    """A is on the left, or on top on a phone. A rating has no side, and stays as it is."""
    if role and role.isdecimal():
        return role
    return role and ("A" if (role == "source") == step.source_left else "B")


def role_of(step: Step, side: str) -> str:
    return side if side.isdecimal() else "source" if side == side_of(step, "source") else "target"


def asked_in_check(kind: Kind, source_left: bool) -> str:
    """The choice that passes an attention check."""
    return ("2" if source_left else "4") if kind.is_scale else "source"


def kind_of(study: Study) -> Kind:
    return KINDS[settings_of(study).kind]


def screen(study: Study, name: str, **details: Any) -> Screen:
    settings = settings_of(study)
    return {"screen": name, "platform": settings.platform, "contact": settings.contact, **details}


def consent_screen(study: Study) -> Screen:
    return screen(
        study,
        "consent",
        consent=settings_of(study).consent,
        questions=study.plan["most_items"] + settings_of(study).checks,
        minutes=ceil(study.plan["minutes"]),
    )


def exit_screen(study: Study, outcome: Outcome, visitor: Visitor) -> Screen:
    settings = settings_of(study)
    address = exit_address(settings, outcome, visitor)
    # Without a platform to tell them apart, any code shown would be taken for a completion code.
    code = exit_code(settings, outcome) if address or outcome == "complete" else None
    return screen(study, outcome, code=code, address=address)


def previous_step(steps: Sequence[Step], visitor: Visitor) -> Step | None:
    """The one answer that may still be changed, and only in the browser that gave it.

    Practice answers may not: their solution has been shown.
    """
    last = next((step for step in reversed(steps) if step.choice and step.kind != "practice"), None)
    return last if last and last.browser == visitor.browser else None


def step_screen(
    session: Session, study: Study, visitor: Visitor, steps: Sequence[Step], step: Step
) -> Screen:
    step.shown_at = step.shown_at or now()
    practising = step.kind == "practice"
    phase = [other for other in steps if (other.kind == "practice") == practising]
    kind = kind_of(study)
    shown = _attribution if kind is KINDS[ATTRIBUTION] else _rated
    return screen(
        study,
        "question",
        token=step.token,
        practice=practising,
        answers=kind.answers,
        instructions=kind.instructions,
        **shown(session, study, step),
        number=phase.index(step) + 1,
        total=len(phase),
        first=not any(other.choice for other in steps),
        can_go_back=step.choice is None and previous_step(steps, visitor) is not None,
        revision=step.revision,
        side=side_of(step, step.choice),
        confidence=step.confidence,
    )


def _attribution(session: Session, study: Study, step: Step) -> Screen:
    question, text, *examples = _content(session, study, step)
    sides = dict(zip("AB", examples[:: 1 if step.source_left else -1], strict=True))
    return {"question": question, "text": text, "examples": sides}


def _rated(session: Session, study: Study, step: Step) -> Screen:
    """`cards` are the texts to show, by their titles."""
    kind, examples = kind_of(study), []
    if step.kind == "check":
        wanted = kind.answers[side_of(step, asked_in_check(kind, step.source_left)) or ""]
        text = f"There is no text to judge here. To show that you are reading, choose “{wanted}”."
        return {"question": f"Attention check: please choose “{wanted}”.", "cards": [["The text", [text]]]}
    if step.kind == "practice":
        shown = study.practice[step.material or 0]
    else:
        item = session.get_one(StudyItem, step.item_id)
        shown = {**item.details, "text": item.text}
        examples = target.examples if (target := session.get(StudyAuthor, (study.id, item.target))) else []
    # The author's posts are long, so they come first, and do not part the original from its rewrites.
    cards: list[list[Any]] = [["The author to sound like", examples]] if examples else []
    if shown["original"]:
        cards.append(["The original", [shown["original"]]])
    if kind.is_scale:
        cards.append(["The rewrite" if shown["original"] else "The text", [shown["text"]]])
    else:
        texts = [shown["text"], shown["other_text"]][:: 1 if step.source_left else -1]
        cards += [[title, [text]] for title, text in zip(kind.answers.values(), texts, strict=True)]
    return {"question": kind.question, "cards": cards}


def _content(session: Session, study: Study, step: Step) -> tuple[str, str, list[str], list[str]]:
    if step.kind == "practice":
        practice = study.practice[step.material or 0]
        return kind_of(study).question, practice["text"], practice["own_examples"], practice["other_examples"]
    if step.kind == "item":
        item = session.get_one(StudyItem, step.item_id)
        question, text = kind_of(study).question, item.text
    else:
        item = session.scalars(select(StudyItem).filter_by(study_id=study.id, number=step.material)).one()
        # Prolific's rules: an explicit instruction, in the question itself, that needs no memory.
        side = side_of(step, "source")
        question = f"Attention check: please choose Author {side}."
        text = f"There is no text to judge here. To show that you are reading, choose Author {side}."
    source, target = (session.get_one(StudyAuthor, (study.id, name)) for name in (item.source, item.target))
    return question, text, source.examples, target.examples
