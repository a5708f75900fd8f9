"""Writing runs, their outputs and their scores, a pair at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete, select

from stylestudio.store.base import insert_new
from stylestudio.store.corpora import fingerprint, unused_name
from stylestudio.store.database import Database
from stylestudio.store.ids import new_id
from stylestudio.store.tables import Identification, Output, PairFailure, PairScore, Run

Pair = tuple[str, str]
FlaggedText = tuple[str, Sequence[Mapping[str, str]]]


def open_run(
    db: Database,
    corpus_id: int,
    *,
    method: str,
    label: str,
    models: Mapping[str, str],
    settings: Mapping[str, Any],
    seed: int | None,
    stand_ins: Sequence[str] = (),
    imported_content: object = None,
    made_with: Mapping[str, Any] | None = None,
) -> Run:
    """The run with these particulars, created if it is new. An imported run is known by its content."""
    digest = fingerprint([corpus_id, method, dict(models), dict(settings), seed, imported_content])
    with db.write() as session:
        run = session.scalar(select(Run).filter_by(fingerprint=digest))
        if run is None:
            run = Run(
                id=new_id(session, Run.__tablename__),
                corpus_id=corpus_id,
                fingerprint=digest,
                method=method,
                label=unused_name(label, session.scalars(select(Run.label).filter_by(corpus_id=corpus_id))),
                imported=imported_content is not None,
                models=dict(models),
                stand_ins=list(stand_ins),
                settings=dict(settings),
                seed=seed,
                made_with=dict(made_with or {}),
            )
            session.add(run)
        return run


def get_run(db: Database, run_id: int) -> Run:
    with db.read() as session:
        return session.get_one(Run, run_id)


def runs_of(db: Database, corpus_id: int) -> list[Run]:
    with db.read() as session:
        return list(session.scalars(select(Run).filter_by(corpus_id=corpus_id).order_by(Run.id)))


def run_holding(db: Database, corpus_id: int, label: str, texts: Mapping[Pair, list[str]]) -> int | None:
    """The run of that name if it already has these very outputs, as after `run --out` and then `score`."""
    with db.read() as session:
        run_id = session.scalar(select(Run.id).filter_by(corpus_id=corpus_id, label=label))
    stored = load_outputs(db, run_id) if run_id else {}
    same = all([output.text for output in stored.get(pair, ())] == own for pair, own in texts.items())
    return run_id if same else None


def finished_pairs(db: Database, run_id: int) -> set[Pair]:
    query = select(Output.source, Output.target).filter_by(run_id=run_id, index=0)
    with db.read() as session:
        return {(source, target) for source, target in session.execute(query)}


def save_outputs(db: Database, run_id: int, outputs: Mapping[Pair, Sequence[FlaggedText]]) -> None:
    rows = [
        {
            "run_id": run_id,
            "source": source,
            "target": target,
            "index": index,
            "text": text,
            "flags": list(flags),
        }
        for (source, target), own in outputs.items()
        for index, (text, flags) in enumerate(own)
    ]
    with db.write() as session:
        insert_new(session, Output, rows)
        for failure in session.scalars(select(PairFailure).filter_by(run_id=run_id)):
            if (failure.source, failure.target) in outputs:
                session.delete(failure)


def save_failure(db: Database, run_id: int, pair: Pair, message: str) -> None:
    with db.write() as session:
        session.merge(PairFailure(run_id=run_id, source=pair[0], target=pair[1], message=message))


def load_outputs(db: Database, run_id: int) -> dict[Pair, list[Output]]:
    """Pairs in sorted order, each with its outputs by index."""
    outputs: dict[Pair, list[Output]] = {}
    with db.read() as session:
        for output in session.scalars(select(Output).filter_by(run_id=run_id).order_by(Output.index)):
            outputs.setdefault((output.source, output.target), []).append(output)
    return dict(sorted(outputs.items()))


def load_scores(db: Database, run_id: int, signature: str) -> dict[Pair, PairScore]:
    with db.read() as session:
        scores = session.scalars(select(PairScore).filter_by(run_id=run_id, signature=signature))
        return dict(sorted(((score.source, score.target), score) for score in scores))


def save_scores(db: Database, rows: Sequence[Mapping[str, Any]]) -> None:
    with db.write() as session:
        insert_new(session, PairScore, rows)


def save_audit(
    db: Database, run_id: int, signature: str, pair: Pair, audit: dict[str, Any], posts: list[Any]
) -> None:
    with db.write() as session:
        score = session.get_one(PairScore, (run_id, signature, *pair))
        score.audit, score.post_audits = audit, posts


def replace_identifications(db: Database, key: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]) -> None:
    """`key` is the corpus_id, signature and label that the rows share."""
    with db.write() as session:
        session.execute(delete(Identification).filter_by(**key))
        insert_new(session, Identification, [{**key, **row} for row in rows])
