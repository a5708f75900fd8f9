"""A study's data as files. Only the payment list holds the annotators' IDs."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields

from sqlalchemy import select

from stylestudio.io.formats.rows_as_text import csv_text
from stylestudio.io.tables import markdown_line, to_markdown
from stylestudio.store.database import Database
from stylestudio.store.study_tables import StudyAuthor
from stylestudio.study.analysis.plot import plot_svg
from stylestudio.study.analysis.rated import item_value, preferred
from stylestudio.study.analysis.records import COUNTED, Judgment, Records, load_records
from stylestudio.study.analysis.results import AnnotatorResults, Results, compute_results
from stylestudio.study.analysis.tables import annotator_table, cautions, completion_line, result_tables
from stylestudio.study.design.kinds import ATTRIBUTION, PREFERENCE
from stylestudio.study.design.settings import REAL

_JUDGMENT = (
    "item annotator label method correct source_side confidence seconds position changes answered_at standing"
)
_ITEM = (
    "item method source target index answer source_votes target_votes majority encoder_choice encoder text"
)
_RATED_JUDGMENT = "item annotator label method confidence seconds position changes answered_at standing"
_PREFERENCE = f"{_RATED_JUDGMENT} other_method preferred source_side"
_RATED_ITEM = "item method other_method source target index judgments mean original text other_text"
_PAYMENT = (
    "participant_id study_id session_id annotator status excluded judgments checks_failed may_reject minutes "
    "consented_at finished_at asked_to_withdraw"
)


def report_text(records: Records, results: Results, plot_file: str | None = None) -> str:
    tables = [*result_tables(records, results), annotator_table(results)]
    lines = [*cautions(records), completion_line(results.completion), *results.conclusion]
    opening = [f"# {markdown_line(results.study)}", *map(markdown_line, lines)]
    if plot_file:
        opening.append(f"![The conclusion, as a plot]({plot_file})")
    return "\n\n".join([*opening, *(to_markdown(table).strip() for table in tables)]) + "\n"


def export_files(db: Database, code: str) -> dict[str, str]:
    """By file name. judgments.csv has each counted judgment once, and suits `stylestudio agreement`."""
    records = load_records(db, code)
    results, study = compute_results(records), records.study
    with db.read() as session:
        authors = session.scalars(
            select(StudyAuthor).filter_by(study_id=study.id).order_by(StudyAuthor.author)
        )
        examples = {author.author: author.examples for author in authors}
    judgments = [
        _judgment(row) for row in sorted(records.judgments, key=lambda judgment: judgment.item.number)
    ]
    items = [
        {
            "item": item.number,
            "method": item.method or REAL,
            "source": item.source,
            "target": item.target,
            "index": item.post_index,
            "answer": item.answer,
            "source_votes": records.votes[item.id]["source"],
            "target_votes": records.votes[item.id]["target"],
            "majority": records.majority(item),
            "encoder_choice": item.encoder_choice,
            "encoder": study.encoder,
            "text": item.text,
            **{name: item.details.get(name) for name in ("original", "other_method", "other_text")},
            "judgments": records.votes[item.id].total(),
            "mean": item_value(records, item) if records.votes[item.id] else None,
        }
        for item in records.items
    ]
    # Without the codes: a published export must not let anyone claim to have finished.
    settings = {name: value for name, value in study.settings.items() if not name.endswith("_code")}
    design = {
        "fingerprint": study.fingerprint,
        "settings": settings,
        "plan": study.plan,
        "models": records.models,
    }
    annotator_columns = " ".join(field.name for field in fields(AnnotatorResults))
    columns = {ATTRIBUTION: _JUDGMENT, PREFERENCE: _PREFERENCE}.get(records.settings.kind, _RATED_JUDGMENT)
    plot = plot_svg(results.rated) if results.rated else None
    files = {
        "judgments.csv": _csv(records, [row for row in judgments if row["standing"] == COUNTED], columns),
        "set_aside.csv": _csv(records, [row for row in judgments if row["standing"] != COUNTED], columns),
        "items.csv": _csv(records, items, _RATED_ITEM if results.rated else _ITEM),
        "annotators.csv": _csv(records, [asdict(row) for row in results.annotators], annotator_columns),
        "statistics.json": _json({"cautions": cautions(records), **asdict(results)}),
        "report.md": report_text(records, results, "plot.svg" if plot else None),
        "design.json": _json({**design, "examples": examples}),
    }
    if plot:
        files["plot.svg"] = plot.decode()
    return files


def export_zip(db: Database, code: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in export_files(db, code).items():
            archive.writestr(name, text)
    return packed.getvalue()


def payment_list(db: Database, code: str) -> str:
    records = load_records(db, code)
    rows = [
        {
            **asdict(summary),
            "participant_id": person.external_id,
            "study_id": person.platform_study,
            "session_id": person.platform_session,
            "minutes": person.finished_at
            and round((person.finished_at - person.consented_at).total_seconds() / 60, 1),
            "consented_at": f"{person.consented_at:%Y-%m-%dT%H:%M:%SZ}",
            "finished_at": person.finished_at and f"{person.finished_at:%Y-%m-%dT%H:%M:%SZ}",
        }
        for person, summary in zip(records.people, compute_results(records).annotators, strict=True)
    ]
    return _csv(records, rows, _PAYMENT)


def _judgment(judgment: Judgment) -> dict[str, object]:
    other = judgment.item.details.get("other_method")
    chosen = preferred(judgment.item, judgment.choice) if other else None
    return {
        "item": judgment.item.number,
        "annotator": judgment.person.pseudonym,
        "label": chosen or judgment.choice,
        "method": judgment.item.method or REAL,
        "correct": judgment.choice == judgment.item.answer,
        "source_side": "left" if judgment.source_left else "right",
        "confidence": judgment.confidence,
        "seconds": judgment.seconds,
        "position": judgment.position,
        "changes": judgment.changes,
        "answered_at": f"{judgment.answered_at:%Y-%m-%dT%H:%M:%S.%fZ}",
        "standing": judgment.standing,
        "other_method": other,
        "preferred": chosen,
    }


def _csv(records: Records, rows: Sequence[Mapping[str, object]], columns: str) -> str:
    """Every row says whether it is scripted, so that no excerpt can pass for human data."""
    return csv_text(
        [{**row, "scripted": records.settings.scripted} for row in rows], [*columns.split(), "scripted"]
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"
