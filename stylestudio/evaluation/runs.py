"""Running methods over a corpus's author pairs. A run that was stopped resumes when it is asked for again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from stylestudio.backends.memo import caching_in
from stylestudio.errors import ModelUnavailable, UserError
from stylestudio.evaluation.pairs import author_pairs, load_corpus
from stylestudio.imitation.api import rewrite_checked
from stylestudio.imitation.base import DEFAULT_STRENGTH, Imitator, Method, Options
from stylestudio.imitation.registry import load_method
from stylestudio.progress import stage
from stylestudio.store import runs as store
from stylestudio.store.cache import StoredCache
from stylestudio.store.database import Database
from stylestudio.text.corpus import Corpus

_SOURCES_A_BATCH = 3


@dataclass
class RunReport:
    run_id: int
    label: str
    pairs: int  # How many of those asked for have outputs.
    notices: list[str]
    failures: list[str] = field(default_factory=list)


def run_method(
    db: Database,
    corpus_id: int,
    method: str,
    *,
    targets_per_source: int | None = None,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
) -> RunReport:
    options = Options(seed=seed, **(settings or {}))
    return run_variants(db, corpus_id, method, [options], targets_per_source=targets_per_source)[0]


def run_variants(
    db: Database,
    corpus_id: int,
    method: str,
    variants: Sequence[Options],
    *,
    targets_per_source: int | None = None,
) -> list[RunReport]:
    """One run a variant. They go through the targets together, so that strap fine-tunes once for all."""
    grid = Grid(db, corpus_id, method, variants, targets_per_source)
    grid.prepare(sorted({source for source, _ in grid.pending}))
    for target in sorted({target for _, target in grid.pending}):
        grid.rewrite_for(target)
    return grid.reports


class Grid:
    """The runs of one method's variants, and the pairs that they still lack."""

    def __init__(
        self,
        db: Database,
        corpus_id: int,
        method: str,
        variants: Sequence[Options],
        targets_per_source: int | None,
    ) -> None:
        corpus = load_corpus(db, corpus_id)
        pairs, self._cache = author_pairs(corpus, targets_per_source), StoredCache(db)
        with caching_in(self._cache):
            opened = (_Run(db, corpus_id, corpus, method, options, pairs) for options in variants)
            self._runs = list(
                {run.report.run_id: run for run in opened}.values()
            )  # A method may ignore what differs.
        self.reports = [run.report for run in self._runs]
        self.pending = {pair for run in self._runs for pair in run.pending}

    def prepare(self, sources: Sequence[str]) -> None:
        with caching_in(self._cache):
            for run in self._runs:
                run.prepare(sources)

    def rewrite_for(self, target: str) -> None:
        with caching_in(self._cache):
            for run in self._runs:
                run.rewrite_for(target)


def output_records(db: Database, run_id: int, pairs: Sequence[store.Pair]) -> Iterator[dict[str, Any]]:
    """The lines of an outputs file."""
    label, outputs = store.get_run(db, run_id).label, store.load_outputs(db, run_id)
    for source, target in pairs:
        for output in outputs.get((source, target), ()):
            yield {
                "method": label,
                "source": source,
                "target": target,
                "index": output.index,
                "output": output.text,
            }


class _Run:
    def __init__(
        self,
        db: Database,
        corpus_id: int,
        corpus: Corpus,
        name: str,
        options: Options,
        pairs: list[store.Pair],
    ) -> None:
        self._db = db
        self._corpus = corpus
        self._method = method = load_method(name, options)
        run = store.open_run(
            db,
            corpus_id,
            method=name,
            label=_label(name, method),
            models=method.models,
            settings=method.settings,
            seed=options.seed,
        )
        finished = store.finished_pairs(db, run.id)
        self.pending = [pair for pair in pairs if pair not in finished]
        self._total = len(pairs)
        self.report = RunReport(run.id, run.label, len(pairs) - len(self.pending), list(method.notices))

    def prepare(self, sources: Sequence[str]) -> None:
        with stage(self.report.label, self.report.pairs, self._total):
            self._prepare(self._method, sources)

    def _prepare(self, worker: Method | Imitator, sources: Sequence[str]) -> None:
        # Only a speed-up: whatever fails here fails again, and is recorded, under the pair that it belongs to.
        with suppress(Exception):
            worker.prepare([text for source in sources for text in self._corpus.texts[source]])

    def rewrite_for(self, target: str) -> None:
        imitator: Imitator | None = None
        sources = [source for source, other in self.pending if other == target]
        for number, source in enumerate(sources):
            try:
                with stage(f"{self.report.label}, {source} to {target}", self.report.pairs, self._total):
                    if imitator is None:
                        imitator = self._method.fit(self._corpus.texts[target])
                        self.report.notices += [f"{target}: {notice}" for notice in imitator.notices]
                    if number % _SOURCES_A_BATCH == 0:
                        self._prepare(imitator, sources[number : number + _SOURCES_A_BATCH])
                    rewrites = rewrite_checked(imitator, self._corpus.texts[source])
            except ModelUnavailable:
                raise  # Every other pair would fail the same way.
            except Exception as error:
                message = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
                store.save_failure(self._db, self.report.run_id, (source, target), message)
                self.report.failures.append(f"{source} to {target}: {message}")
                continue
            outputs = [(rewrite.output, [asdict(flag) for flag in rewrite.flags]) for rewrite in rewrites]
            store.save_outputs(self._db, self.report.run_id, {(source, target): outputs})
            self.report.pairs += 1


def _label(name: str, method: Method) -> str:
    if "top_p" in method.settings:
        name += f"-p{method.settings['top_p']:g}"
    if method.settings.get("strength", DEFAULT_STRENGTH) != DEFAULT_STRENGTH:
        name += f"-s{method.settings['strength']:g}"
    if method.settings.get("quick"):
        name += "-quick"
    if method.settings.get("use_descriptors") is False:
        name += "-no-descriptors"
    return f"{name}-seed{method.options.seed}" if method.options.seed else name
