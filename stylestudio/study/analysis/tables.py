"""The plan and the results in words and tables, the same for the page, the command line and exports."""

from collections.abc import Mapping
from math import ceil

from stylestudio.io.tables import Table
from stylestudio.stats.agreement import COEFFICIENT_NAMES, Coefficient
from stylestudio.stats.proportions import Difference, Figure
from stylestudio.store.study_tables import Study
from stylestudio.study.analysis.meter_words import model_title
from stylestudio.study.analysis.rated import RatedResults
from stylestudio.study.analysis.rated_tables import pair_name, rated_tables
from stylestudio.study.analysis.records import Records
from stylestudio.study.analysis.results import AnnotatorResults, Completion, Rates, Results
from stylestudio.study.assignment.platforms import study_link
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS, PREFERENCE
from stylestudio.study.design.plan import ASSUMED_AGREEMENT, ASSUMED_RATING_AGREEMENT, ASSUMED_SPREAD, Plan
from stylestudio.study.design.settings import Settings
from stylestudio.study.studies import settings_of

SCRIPTED_WARNING = "These judgments were made by scripts. They are not human results."
BAND_NOTE = (
    "Bands are Landis and Koch's. "
    "The band beside percent agreement allows for what raters would agree on by chance."
)

_COEFFICIENT_COLUMNS = ["Coefficient", "Value", "95% interval", "Band"]


def plan_tables(plan: Plan, settings: Settings) -> list[Table]:
    each = (
        f"{plan.fewest_items} to {plan.most_items}"
        if plan.fewest_items < plan.most_items
        else plan.most_items
    )
    basis = (
        "as you set" if settings.seconds_per_item else "guessed from the texts' length; check it in a pilot"
    )
    rows = [
        ["Judgments", f"{plan.judgments:,} ({settings.items:,} items × {settings.quota})"],
        [
            "Fewest annotators",
            f"{plan.annotators:,}, with {each} items each; recruit more for any who drop out",
        ],
        ["Time per item", f"{plan.seconds_per_item:g} s, {basis}"],
        [
            "Time per annotator",
            f"{ceil(plan.minutes)} min; {plan.annotators * plan.minutes / 60:,.1f} hours in all",
        ],
        [
            "Reward per annotator",
            f"{plan.reward:,.2f} {plan.currency}, at {settings.hourly_pay:g} {plan.currency} an hour",
        ],
        ["Cost", f"{plan.cost:,.2f} {plan.currency}, with a fee of {settings.fee_percent:g}% and before tax"],
    ]
    notes = []
    if plan.detectable:
        rows.append(["Smallest difference that it can detect", _detectable(plan.detectable, settings.kind)])
        notes.append(
            "With a power of 80% at p < 0.05, for one comparison, if people agree as much as assumed."
        )
    if KINDS[settings.kind].is_scale:
        notes.append(
            f"Ratings are assumed to have a standard deviation of {ASSUMED_SPREAD}, and a correlation of "
            f"{ASSUMED_RATING_AGREEMENT} between annotators."
        )
    tables = [
        Table("The design can be filled", ["Plan", "Estimate"], rows, notes),
        Table(
            "Expected 95% interval for each method, in percentage points",
            ["Method", "Items", "By judgment", "By majority"],
            [
                [
                    row.method,
                    f"{row.items:,}",
                    f"±{100 * row.by_judgment:.1f}",
                    f"±{100 * row.by_majority:.1f}",
                ]
                for row in plan.precision
            ],
            [f"At a rate of 50%, where it is widest, and a kappa of {ASSUMED_AGREEMENT} between annotators."],
        ),
    ]
    return [table for table in tables if table.cells]


def _detectable(difference: float, kind: str) -> str:
    if KINDS[kind].is_scale:
        return f"{difference:.2f} of a point between two methods' mean ratings"
    if difference >= (0.5 if kind == PREFERENCE else 1):
        return "none: there are too few items"
    if kind == PREFERENCE:
        return f"one method preferred to another {0.5 + difference:.0%} of the time"
    return f"{100 * difference:.1f} percentage points between two methods"


def launch_table(study: Study, address: str) -> Table:
    settings = settings_of(study)
    rows = [
        ["Study link", study_link(address, study.code, settings)],
        ["Code: completed", settings.completion_code],
    ]
    if settings.platform == "prolific" or settings.redirect:
        rows += [
            ["Code: study full", settings.full_code],
            ["Code: no consent or withdrawn", settings.no_consent_code],
        ]
    rows.append(["Design", f"seed {settings.seed}, fingerprint {study.fingerprint[:12]}"])
    if settings.platform == "prolific":
        note = "On Prolific, add all three codes, and set the last two to request a return."
    else:
        note = "Add ?id=THEIR_ID to the link, or let people type their ID. Use IDs that others cannot guess."
    return Table("Give these to the platform", ["Setting", "Value"], rows, [note])


def completion_line(done: Completion) -> str:
    line = f"{done.judgments:,} of {done.needed:,} judgments."
    line += f" {done.complete_items:,} of {done.items:,} items complete."
    if done.leased:
        line += f" Judgments held by annotators at work: {done.leased:,}."
    if done.more_annotators:
        line += f" More annotators needed: at least {done.more_annotators:,}."
    return line


def cautions(records: Records) -> list[str]:
    """What a reader must know before trusting the tables."""
    study = records.study
    found = [SCRIPTED_WARNING] if records.settings.scripted else []
    if asking := [person.pseudonym for person in records.people if person.asked_to_withdraw_at]:
        found.append(
            f"Withdrawal was asked for in the name of {', '.join(asking)}, from a browser that did not give all their "
            "answers. Those still count. Ask them through the platform, then withdraw or reinstate them."
        )
    if records.people and study.settings["consent"] != records.settings.consent:
        found.append(
            "This study was created with a consent text that describes another kind of study's task. Newcomers see "
            "the right task, but earlier annotators agreed to the text that is in the export's design.json."
        )
    if study.encoder_problem:
        effect = (
            f"The choices shown are those of {study.encoder}."
            if study.encoder
            else "Its figures are undefined."
        )
        found.append(f"{study.encoder_problem} {effect}")
    elif not study.encoder and records.settings.kind == ATTRIBUTION:
        found.append("The encoder has not judged the items yet, so its figures are undefined.")
    for method, models in sorted(records.models.items()):
        if study.encoder and any(study.encoder in model for model in models.values()):
            found.append(f"{method} was made with this same encoder, which is no independent judge of it.")
    return found


def result_tables(records: Records, results: Results) -> list[Table]:
    judges = "Scripts" if results.scripted else "People"
    if rated := results.rated:
        return [*rated_tables(rated, judges.lower()), _rated_agreement(rated, judges.lower())]
    rate_columns = [f"{judges}, by judgment", f"{judges}, by majority", "Encoder"]
    meter = []
    if encoder := results.encoder:
        meter.append(
            f"The encoder is {model_title(encoder)} ({encoder}). It sees the same examples and text."
        )
    ties = sum(group.accuracy.ties for group in results.groups.values())
    unfinished = results.completion.judgments < results.completion.needed
    tests, among, with_encoder = [], [], []
    for name, group in results.groups.items():
        tests.append([name, "by judgment", *_difference(group.judgments_minus_encoder)])
        tests.append([name, "by majority", *_difference(group.majority_minus_encoder)])
        among += [[name, *row] for row in coefficient_rows(group.among_annotators)]
        with_encoder += [
            [name, "one annotator", *row] for row in coefficient_rows(group.annotator_with_encoder)
        ]
        with_encoder += [
            [name, "the majority", *row] for row in coefficient_rows(group.majority_with_encoder)
        ]
    stand_ins = [
        f"{method} used a stand-in model ({role}: {records.models[method][role]})."
        for method, roles in sorted(records.stand_ins.items())
        for role in roles
    ]
    return [
        Table(
            "Accuracy, with 95% intervals",
            ["Texts", *rate_columns],
            [[name, *_rates(group.accuracy)] for name, group in results.groups.items()],
            [
                "Chance is 50%."
                + " For a rewrite, the right answer is its source." * ("rewrites" in results.groups),
                *([f"Items that are tied, and left out of the majority: {ties:,}."] if ties else []),
                *["An unfinished item has the majority of its judgments so far."] * unfinished,
                *meter,
            ],
        ),
        Table(
            f"Accuracy of {judges.lower()} minus the encoder's, on the same items",
            ["Texts", "Counted", "Points", "95% interval", "p", "Test"],
            tests,
        ),
        Table(
            "How often the target was chosen, with 95% intervals",
            ["Method", *rate_columns],
            [[method, *_rates(rates)] for method, rates in results.chose_target.items()],
            ["Half of the real posts are by the target."] * ("real posts" in results.groups) + stand_ins,
        ),
        Table(f"Agreement among {judges.lower()}", ["Texts", *_COEFFICIENT_COLUMNS], among, [BAND_NOTE]),
        Table(
            f"Agreement of {judges.lower()} with the encoder",
            ["Texts", "Who", *_COEFFICIENT_COLUMNS],
            with_encoder,
        ),
    ]


def _rated_agreement(rated: RatedResults, judges: str) -> Table:
    if rated.kind != PREFERENCE:
        rows = coefficient_rows(rated.among_annotators)
        return Table(f"Agreement among {judges}", _COEFFICIENT_COLUMNS, rows, [BAND_NOTE])
    rows = [
        [pair_name(each), *row]
        for each in rated.comparisons
        for row in coefficient_rows(each.among_annotators or {})
    ]
    caption = f"Agreement among {judges} on the method chosen"
    return Table(caption, ["Methods", *_COEFFICIENT_COLUMNS], rows, [BAND_NOTE])


def annotator_table(results: Results) -> Table:
    return Table(
        f"{'Scripted annotators' if results.scripted else 'Annotators'} ({len(results.annotators):,})",
        [
            "Annotator",
            "Status",
            "Judgments",
            "Counted",
            "Median time",
            "Checks failed",
            "Agrees with others",
            "Chose A",
        ],
        [_annotator(annotator) for annotator in results.annotators],
        ["Only failed attention checks are a ground for rejection on Prolific. Other answers are not."],
    )


def coefficient_rows(coefficients: Mapping[str, Coefficient], digits: int = 3) -> list[list[str]]:
    rows = []
    for name, found in coefficients.items():
        form = f".{digits - 2}%" if name == "percent" else f".{digits}f"
        rows.append(
            [
                COEFFICIENT_NAMES[name],
                "undefined" if found.value is None else format(found.value, form),
                found.note.removeprefix("undefined: ")
                if found.note
                else f"{found.low:{form}} to {found.high:{form}}",
                found.band or "",
            ]
        )
    return rows


def _rates(rates: Rates) -> list[str]:
    return [_share(part) for part in (rates.by_judgment, rates.by_majority, rates.encoder)]


def _share(part: Figure) -> str:
    if part.value is None or part.low is None or part.high is None:
        return "undefined"
    return f"{part.value:.1%} ({100 * part.low:.1f} to {100 * part.high:.1f}), n = {part.n:,}"


def _difference(gap: Difference) -> list[str]:
    return [
        "undefined" if gap.value is None else f"{100 * gap.value:+.1f}",
        "undefined"
        if gap.low is None or gap.high is None
        else f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f}",
        "undefined" if gap.p is None else "<0.001" if gap.p < 0.001 else f"{gap.p:.3f}",
        f"{gap.test}, n = {gap.n:,}",
    ]


def _annotator(row: AnnotatorResults) -> list[str]:
    marks = {"excluded": row.excluded, "asked to withdraw": row.asked_to_withdraw}
    return [
        row.annotator,
        ", ".join([row.status, *(mark for mark, applies in marks.items() if applies)]),
        str(row.judgments),
        str(row.counted),
        "" if row.median_seconds is None else f"{row.median_seconds:.1f} s",
        f"{row.checks_failed} of {row.checks_passed + row.checks_failed}" + ", may reject" * row.may_reject,
        "undefined" if row.agreement_with_others is None else f"{row.agreement_with_others:.0%}",
        "" if row.chose_left is None else f"{row.chose_left:.0%}",
    ]
