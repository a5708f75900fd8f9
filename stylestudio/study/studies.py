"""Drafting, creating and finding studies."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from stylestudio.core.errors import UserError, unknown_name
from stylestudio.evaluation.attack.rows import ORIGINAL
from stylestudio.evaluation.datasets.stored import find_corpus, load_corpus
from stylestudio.io.demo import demo_corpus
from stylestudio.store.backups.hosts import require_lasting_store, storage_warning
from stylestudio.store.corpora import fingerprint, save_corpus
from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Study, StudyAuthor, StudyItem
from stylestudio.store.tables import Output, Run
from stylestudio.study.assignment.rounds import draw_rounds
from stylestudio.study.design.items import Design, design_study
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS
from stylestudio.study.design.plan import Plan, Precision, plan_study
from stylestudio.study.design.rated_items import design_rated_study
from stylestudio.study.design.rewrites import anonymized, anonymized_methods, imitations, real_posts
from stylestudio.study.design.settings import REAL, Settings
from stylestudio.study.side_effects import hiding_warning, shared_post_warnings
from stylestudio.text.corpus import Corpus, Post

_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


class NoSuchStudy(UserError):
    def __init__(self) -> None:
        super().__init__("There is no study at this link. Check that you copied all of it.")


@dataclass(frozen=True)
class Draft:
    corpus_id: int | None
    runs: dict[str, int]
    settings: Settings
    design: Design
    plan: Plan


def random_code(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


def store_demo_corpus(db: Database) -> int:
    return save_corpus(db, demo_corpus().name, demo_corpus().posts)


def stored_methods(db: Database, corpus_id: int) -> dict[str, int]:
    """The run behind each method that has outputs for the corpus."""
    has_outputs = select(Output.run_id).where(Output.run_id == Run.id).exists()
    query = select(Run.label, Run.id).where(Run.corpus_id == corpus_id, has_outputs).order_by(Run.label)
    with db.read() as session:
        return {label: run for label, run in session.execute(query) if label != REAL}


def draft_study(db: Database, corpus_id: int | None, settings: Settings) -> Draft:
    """The design and its plan. Nothing is stored, and the same inputs give the same draft."""
    if settings.attack:
        corpus_id, runs = None, dict[str, int]()
        _require_known(settings, anonymized_methods(db, settings.attack))
        rows = {
            name: anonymized(db, settings.attack, ORIGINAL if name == REAL else name)
            for name in settings.methods
        }
        design = design_rated_study(rows, {}, settings)
    else:
        stored = stored_methods(db, corpus_id := find_corpus(db, corpus_id))
        _require_known(settings, list(stored))
        runs = {method: stored[method] for method in settings.methods if method != REAL}
        design = _design_on_corpus(db, corpus_id, runs, settings)
    plan = plan_study(design, settings)
    hiding = hiding_warning(db, corpus_id, runs.values(), settings.attack)
    plan.notes.extend(filter(None, [hiding, storage_warning(db)]))
    plan.notes.extend(shared_post_warnings(db, settings.kind, design.items))
    return Draft(corpus_id, runs, settings, design, plan)


def _require_known(settings: Settings, stored: list[str]) -> None:
    for method in settings.methods:
        if method != REAL and method not in stored:
            raise unknown_name("method with stored outputs for this corpus", method, [REAL, *stored])


def _design_on_corpus(db: Database, corpus_id: int, runs: dict[str, int], settings: Settings) -> Design:
    corpus = load_corpus(db, corpus_id)
    outputs = {method: imitations(db, corpus, run) for method, run in runs.items()}
    if settings.kind != ATTRIBUTION:
        real = {REAL: real_posts(corpus)} if REAL in settings.methods else {}
        return design_rated_study(outputs | real, corpus.texts, settings)
    if corpus.texts == demo_corpus().texts:
        # Only with every author against every other does the demo fill a study of the paper's size.
        corpus = Corpus(Post(post.author, post.text) for post in corpus.posts)
    return design_study(corpus, outputs, settings)


def create_study(db: Database, name: str, draft: Draft) -> Study:
    require_lasting_store(db)
    name = " ".join(name.split())
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise UserError("Give the study a name of up to 100 characters. Annotators do not see it.")
    design, settings = draft.design, draft.settings
    settings = replace(
        settings,
        completion_code=settings.completion_code or random_code(8),
        full_code=settings.full_code or random_code(8),
        no_consent_code=settings.no_consent_code or random_code(8),
    )
    items = [{name: own for name, own in asdict(item).items() if own != {}} for item in design.items]
    rounds = map(asdict, draw_rounds(settings.practice, settings.seed))
    study = Study(
        code=random_code(12).lower(),
        name=name,
        corpus_id=draft.corpus_id,
        fingerprint=fingerprint([items, design.examples]),
        settings=asdict(settings),
        plan=asdict(draft.plan),
        practice=list(KINDS[settings.kind].practice[: settings.practice] or rounds),
    )
    with db.write() as session:
        session.add(study)
        try:
            session.flush()
        except IntegrityError as error:
            raise UserError(f"A study called '{name}' exists already. Choose another name.") from error
        session.add_all(
            StudyAuthor(study_id=study.id, author=author, examples=texts)
            for author, texts in design.examples.items()
        )
        session.execute(
            insert(StudyItem).execution_options(render_nulls=True),
            [
                {**item, "study_id": study.id, "number": number, "run_id": draft.runs.get(item["method"])}
                for number, item in enumerate(items, 1)
            ],
        )
    return study


def settings_of(study: Study) -> Settings:
    return Settings(**study.settings)


def plan_of(study: Study) -> Plan:
    return Plan(**{**study.plan, "precision": [Precision(**row) for row in study.plan["precision"]]})


def list_studies(db: Database) -> list[Study]:
    with db.read() as session:
        return list(session.scalars(select(Study).order_by(Study.id)))


def study_named(db: Database, name: str) -> Study:
    studies = {study.name: study for study in list_studies(db)}
    if not studies:
        raise UserError("There are no studies yet. Make one with `stylestudio study create`.")
    if name not in studies:
        raise unknown_name("study", name, studies)
    return studies[name]


def study_at(session: Session, code: str, *, lock: bool = False) -> Study:
    query = select(Study).filter_by(code=code.lower())
    study = session.scalar(query.with_for_update() if lock else query) if code.isalnum() else None
    if study is None:
        raise NoSuchStudy
    return study


@contextmanager
def changing(db: Database, code: str) -> Iterator[tuple[Session, Study]]:
    """A transaction that has the study to itself, across processes, and is on disk when the block ends."""
    with db.write() as session:
        yield session, study_at(session, code, lock=True)


def set_admitting(db: Database, code: str, admitting: bool) -> None:
    """A closed study tells newcomers that it is full. Those who have started can finish."""
    if admitting:
        require_lasting_store(db)
    with changing(db, code) as (_, study):
        study.admitting = admitting


def delete_study(db: Database, code: str) -> None:
    with changing(db, code) as (session, study):
        if session.scalar(select(Participant.id).filter_by(study_id=study.id, withdrawn_at=None).limit(1)):
            raise UserError("People have taken part in this study, so it is kept. Close it instead.")
        session.execute(delete(Study).filter_by(id=study.id))
