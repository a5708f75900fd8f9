"""A made-up corpus with stored outputs, and an annotator who calls the study's functions directly."""

import random
from datetime import timedelta

from sqlalchemy import insert, select, update

from stylestudio.store.base import now
from stylestudio.store.corpora import save_corpus
from stylestudio.store.study_tables import Participant, Step, StudyItem
from stylestudio.store.tables import Output, Run
from stylestudio.study.assignment import participation
from stylestudio.study.assignment.participation import Answer
from stylestudio.study.assignment.platforms import Visitor
from stylestudio.study.assignment.screens import side_of
from stylestudio.study.design.settings import Settings
from stylestudio.study.studies import create_study, draft_study
from stylestudio.text.corpus import Corpus, Post

WORDS = [
    "rain",
    "bread",
    "late",
    "train",
    "quiet",
    "garden",
    "maybe",
    "never",
    "blue",
    "coffee",
    "walk",
    "shelf",
]

REWRITERS = {
    "copy-src": lambda original, of_target: original,
    "copy-tgt": lambda original, of_target: of_target,
    "shouting": lambda original, of_target: original.upper() + "!",
    "reversed": lambda original, of_target: " ".join(reversed(original.split())),
}


def made_up_corpus(authors=4, posts=8):
    rng = random.Random(1)
    return Corpus(
        Post(f"{role}writer{number}", " ".join(rng.choices(WORDS, k=9)), role)
        for role in ("source", "target")
        for number in range(authors)
        for _ in range(posts)
    )


def store_corpus(db, corpus=None, rewriters=REWRITERS):
    corpus = corpus or made_up_corpus()
    corpus_id = save_corpus(db, "made up", corpus.posts)
    with db.write() as session:
        for label, rewrite in rewriters.items():
            if session.scalar(select(Run.id).filter_by(corpus_id=corpus_id, label=label)):
                continue
            run = Run(
                corpus_id=corpus_id,
                fingerprint=f"{corpus_id} {label}",
                method=label,
                label=label,
                imported=True,
                models={},
                settings={},
            )
            session.add(run)
            session.flush()
            outputs = [
                {
                    "run_id": run.id,
                    "source": source,
                    "target": target,
                    "index": index,
                    "text": rewrite(*pair),
                    "flags": [],
                }
                for source in corpus.sources
                for target in corpus.targets
                for index, pair in enumerate(zip(corpus.texts[source], corpus.texts[target], strict=False))
            ]
            session.execute(insert(Output), outputs)
    return corpus_id


def make_study(db, name="trial", **settings):
    defaults = {"items": 6, "per_annotator": 6, "examples": 3, "practice": 0, "checks": 0, "scripted": True}
    return create_study(db, name, draft_study(db, store_corpus(db), Settings(**defaults | settings)))


def rows(db, table, **where):
    with db.read() as session:
        return list(session.scalars(select(table).filter_by(**where)))


def judgments(db):
    return [step for step in rows(db, Step, kind="item") if step.choice]


class Person:
    def __init__(self, db, study, name, browser=None):
        """Each name has a browser of its own, unless another is given."""
        self.db, self.code, self.visitor = db, study.code, Visitor(name, browser=browser or name.casefold())
        self.screens = []

    @property
    def screen(self):
        return self.screens[-1]

    @property
    def step(self):
        return rows(self.db, Step, token=self.screen["token"])[0]

    @property
    def item(self):
        return rows(self.db, StudyItem, id=self.step.item_id)[0]

    def do(self, action, *details):
        self.screens.append(getattr(participation, action)(self.db, self.code, self.visitor, *details))
        return self

    def prepare(self, role="source", **details):
        return Answer(self.screen["token"], self.screen["revision"], side_of(self.step, role), **details)

    def choose(self, role="source", **details):
        return self.do("answer", self.prepare(role, **details))

    def complete(self, decide=lambda person: "source"):
        self.do("consent")
        while self.screen["screen"] == "question":
            self.choose(decide(self))
        return self.do("finish")

    def idle(self):
        """As if the lease had run out."""
        with self.db.write() as session:
            past = now() - timedelta(seconds=1)
            session.execute(
                update(Participant).filter_by(identity=self.visitor.identity).values(lease_until=past)
            )
        return self
