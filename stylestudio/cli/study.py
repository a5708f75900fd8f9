"""`stylestudio study`"""

import argparse
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from stylestudio.cli.method_options import add_flag
from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.core.errors import UserError
from stylestudio.core.plugins import plug
from stylestudio.study.design.kinds import ATTRIBUTION
from stylestudio.study.design.settings import PLATFORMS, REAL, Settings

if TYPE_CHECKING:
    from stylestudio.store.database import Database
    from stylestudio.store.study_tables import Study
    from stylestudio.study.studies import Draft

Action = Callable[["Database", argparse.Namespace], None]


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("study", help="design, monitor and export a human evaluation")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, run: Action, summary: str, named: bool = True) -> argparse.ArgumentParser:
        own = actions.add_parser(name, help=summary, description=summary)
        if named:
            own.add_argument("name", metavar="NAME", help="the study's name")
        own.set_defaults(run=_with_store, act=run, action=name)
        return own

    plan = action("plan", _plan, "check a design and estimate its precision, time and cost", named=False)
    create = action("create", _create, "freeze a design and print its link")
    action("list", _list, "list the studies and their progress", named=False)
    show = action("show", _show, "print a study's link, codes and plan")
    results = action("results", _results, "print the statistics and the table of annotators")
    export = action("export", _export, "write the pseudonymised data and statistics")
    action("payments", _payments, "print the payment list as CSV, with the annotators' real IDs")
    encoder = action("encoder", _encoder, "have the encoder judge the items")
    for name, summary in [
        ("exclude", "stop counting an annotator's judgments and reopen their items"),
        ("reinstate", "undo an exclusion, or drop a request to withdraw that was not the annotator's"),
        ("withdraw", "delete an annotator's judgments for good"),
    ]:
        action(name, _decide, summary).add_argument("who", metavar="ANNOTATOR", help="a pseudonym or an ID")
    action("close", _admit, "admit nobody new")
    action("open", _admit, "admit newcomers again")
    action("delete", _delete, "delete a study that nobody has taken part in")

    for own in (plan, create):
        _add_design_options(own)
    for own in (plan, create, show, results):
        own.add_argument("--json", action="store_true", help="print one JSON object")
    for own in (create, show):
        own.add_argument("--address", default="http://127.0.0.1:7860", help="where annotators reach the app")
    for own in (create, encoder):
        own.add_argument(
            "--encoder",
            type=partial(plug, "encoder"),
            metavar="E",
            help="the encoder to compare with (default: the profile's)",
        )
    create.add_argument("--no-encoder", action="store_true", help="leave the encoder for later")
    create.add_argument("--scripted", action="store_true", help="programs will answer; mark every result so")
    export.add_argument("--out", required=True, type=Path, metavar="FOLDER")


def _add_design_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a corpus file, or a stored corpus's name")
    parser.add_argument(
        "--method",
        action="append",
        metavar="M",
        help=f"a method with stored outputs, '{REAL}' for real posts (attribution's default) or 'all' methods; "
        "may be repeated",
    )
    parser.add_argument(
        "--anonymized", action="store_true", help="judge the sentences of the latest `attack` on this corpus"
    )
    parser.add_argument("--platform", choices=PLATFORMS, default=Settings.platform)
    for setting in Settings.declared():
        add_flag(parser, setting, default=setting.default)


def _with_store(options: argparse.Namespace) -> None:
    from stylestudio.store.database import Database

    options.act(Database(), options)


def _study(db: "Database", options: argparse.Namespace) -> "Study":
    from stylestudio.study.studies import study_named

    return study_named(db, options.name)


def _draft(db: "Database", options: argparse.Namespace) -> "Draft":
    from stylestudio.evaluation.datasets.stored import find_corpus
    from stylestudio.study.design.rewrites import anonymized_methods, latest_attack
    from stylestudio.study.studies import draft_study, stored_methods

    attack = latest_attack(db, options.corpus) if options.anonymized else None
    corpus_id = 0 if attack else find_corpus(db, options.corpus, add=True)
    methods = options.method or [REAL if options.kind == ATTRIBUTION else "all"]
    if "all" in methods:
        if not (every := anonymized_methods(db, attack) if attack else list(stored_methods(db, corpus_id))):
            raise UserError("This corpus has no stored outputs. Add some with `stylestudio run` or `score`.")
        methods = [*(method for method in methods if method != "all"), *every]
    settings = Settings(
        methods=tuple(methods),
        platform=options.platform,
        attack=attack,
        scripted=getattr(options, "scripted", False),
        **{setting.name: getattr(options, setting.name) for setting in Settings.declared()},
    )
    return draft_study(db, corpus_id, settings)


def _plan(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.io.tables import to_markdown
    from stylestudio.study.analysis.tables import plan_tables

    draft = _draft(db, options)
    if options.json:
        print_json(asdict(draft.plan))
        return
    print_result("\n".join(map(to_markdown, plan_tables(draft.plan, draft.settings))).strip())
    for note in draft.plan.notes:
        warn(note)


def _create(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.analysis.encoder import ask_encoder
    from stylestudio.study.studies import create_study

    study = create_study(db, options.name, _draft(db, options))
    options.name = study.name
    _show(db, options)
    if not options.no_encoder and options.kind == ATTRIBUTION:
        try:
            warn(ask_encoder(db, study.code, options.encoder))
        except UserError as error:
            warn(f"{error} The study runs without it; add it later with `stylestudio study encoder`.")


def _show(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.io.tables import to_markdown
    from stylestudio.study.analysis.tables import launch_table, plan_tables
    from stylestudio.study.assignment.platforms import study_link
    from stylestudio.study.studies import plan_of, settings_of

    study = _study(db, options)
    plan, settings = plan_of(study), settings_of(study)
    if options.json:
        shown = {name: getattr(study, name) for name in ("name", "code", "fingerprint", "settings", "plan")}
        print_json({**shown, "link": study_link(options.address, study.code, settings)})
    else:
        launch = launch_table(study, options.address)
        # Not as Markdown, whose escapes would spoil the link.
        lines = [*(f"{name}: {value}" for name, value in launch.cells), *launch.notes]
        print_result("\n".join([*map(to_markdown, plan_tables(plan, settings)), *lines]))
    for note in plan.notes:
        warn(note)


def _list(db: "Database", _: argparse.Namespace) -> None:
    from stylestudio.study.analysis.records import load_records
    from stylestudio.study.analysis.results import completion
    from stylestudio.study.analysis.tables import completion_line
    from stylestudio.study.studies import list_studies

    studies = list_studies(db)
    for study in studies:
        state = ("open" if study.admitting else "closed") + ", scripted" * study.settings["scripted"]
        print_result(f"{study.name} ({state}): {completion_line(completion(load_records(db, study.code)))}")
    if not studies:
        warn("There are no studies yet.")


def _results(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.analysis.export import report_text
    from stylestudio.study.analysis.records import load_records
    from stylestudio.study.analysis.results import compute_results
    from stylestudio.study.analysis.tables import cautions

    records = load_records(db, _study(db, options).code)
    results = compute_results(records)
    if options.json:
        print_json({"cautions": cautions(records), **asdict(results)})
    else:
        print_result(report_text(records, results).strip())


def _export(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.analysis.export import export_files

    files = export_files(db, _study(db, options).code)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (options.out / name).write_bytes(text.encode())
            print_result(str(options.out / name))
    except OSError as error:
        raise UserError(f"Cannot write to {options.out}: {error.strerror}. Choose another folder.") from error


def _payments(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.analysis.export import payment_list

    print_result(payment_list(db, _study(db, options).code).removesuffix("\n"))


def _encoder(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.analysis.encoder import ask_encoder

    print_result(ask_encoder(db, _study(db, options).code, options.encoder))


def _decide(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.assignment.annotators import set_excluded, withdraw_annotator

    code = _study(db, options).code
    if options.action == "withdraw":
        print_result(f"Deleted the judgments of {withdraw_annotator(db, code, options.who)}.")
    else:
        excluded = options.action == "exclude"
        print_result(
            f"{'Excluded' if excluded else 'Reinstated'} {set_excluded(db, code, options.who, excluded)}."
        )


def _admit(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.side_effects import held_back_notice
    from stylestudio.study.studies import set_admitting

    study = _study(db, options)
    set_admitting(db, study.code, options.action == "open")
    if notice := held_back_notice(db, study):
        warn(notice)
    print_result(f"{options.name} is {'open' if options.action == 'open' else 'closed to newcomers'}.")


def _delete(db: "Database", options: argparse.Namespace) -> None:
    from stylestudio.study.studies import delete_study

    delete_study(db, _study(db, options).code)
    print_result(f"Deleted {options.name}.")
