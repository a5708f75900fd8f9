"""Rebuild models/generator and models/student-gan, from data that may train shipped weights. Resumes."""

import shutil
import sys
from itertools import islice
from pathlib import Path

from reference_data import parser_with_data, partition
from train_student import ship
from training_data import REWORDING, chat, rewording, speeches

from stylestudio.anonymization.methods.gan.storage import GENERATOR_FILE, PRETRAINED_FILE, shipped_folder
from stylestudio.backends.training.record import RECORD_FILE
from stylestudio.cli import main as stylestudio
from stylestudio.io.saving import corpus_rows, save_jsonl, save_text
from stylestudio.text.corpus import Corpus, Post
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.english.resources import wordnet

REBUILDING = "--pretraining-steps 1500 --adversarial-steps 0"
REWORDING_STEPS = "--pretraining-steps 6000 --adversarial-steps 0"
ADVERSARIAL = "--warm-up-steps 400 --adversarial-steps 300 --style-weight 10 --generator-rate 2e-4"
STUDENT = "--warm-up-steps 400 --adversarial-steps 60 --style-weight 100 --generator-rate 4e-4"
CHAT_AUTHORS = 120
VECTOR_WORDS = 20_000
OFFENSIVE = {"obscenity", "ethnic_slur", "disparagement"}


def write_corpora(data: Path, work: Path) -> dict[str, str]:
    corpora = {
        "riddell_juola-train": partition(data, "riddell_juola", "train").posts,
        "sotu": speeches(data),
        "ubuntu_irc-train": [Post(author, "\n\n".join(own)) for author, own in chat(data, CHAT_AUTHORS)],
    }
    for name, posts in corpora.items():
        save_jsonl(work / f"{name}.jsonl", corpus_rows(Corpus(posts)))
    return {name: str(work / f"{name}.jsonl") for name in corpora}


def write_pairs(data: Path, file: Path) -> None:
    pairs = (pair for name in REWORDING for pair in rewording(data, name, below=0.85, longest=40))
    save_jsonl(file, ({"input": a, "output": b} for a, b in pairs))


def write_vectors(pipeline: str, file: Path) -> None:
    import spacy

    vocabulary = spacy.load(pipeline, exclude=["tok2vec", "tagger", "parser", "ner", "lemmatizer"]).vocab
    by_frequency = (vocabulary.strings[key] for key in vocabulary.vectors.key2row)
    words = islice(filter(is_presentable, by_frequency), VECTOR_WORDS)
    lines = (
        f"{word} {' '.join(f'{value:.4f}' for value in vocabulary.get_vector(word))}\n" for word in words
    )
    save_text(file, "".join(lines))


def is_presentable(word: str) -> bool:
    """The vectors come from the web. A word without one is copied, but never put into someone's document."""
    if not (word.isascii() and word.isalpha() and word.islower()):
        return False
    senses = [sense for part in "nvar" for sense in wordnet().synsets(word, part)[:2]]
    usages = {domain.name().split(".")[0] for sense in senses for domain in sense.usage_domains()}
    return is_function_word(word) or (len(word) > 2 and bool(senses) and not usages & OFFENSIVE)


def main() -> int:
    parser = parser_with_data(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints and results")
    parser.add_argument(
        "--pipeline", default="en_core_web_lg", help="the spaCy pipeline with the word vectors"
    )
    options = parser.parse_args()
    corpora, vectors = write_corpora(options.data, options.work), options.work / "en_core_web_lg.vec"
    if not vectors.exists():
        write_vectors(options.pipeline, vectors)
    write_pairs(options.data, pairs := options.work / "pairs.jsonl")
    first, second, third, student = (
        options.work / name for name in ("rebuilding", "rewording", "gan", "student-gan")
    )
    essays = corpora["riddell_juola-train"]  # Across the three corpora, the critic would learn genre.
    stages: list[tuple[list[object], str]] = [
        ([*corpora.values(), "--out", first, "--vectors", vectors], REBUILDING),
        ([essays, "--out", second, "--pretrained", first, "--pairs", pairs], REWORDING_STEPS),
        ([essays, "--out", third, "--pretrained", second], ADVERSARIAL),
        ([essays, "--out", student, "--student"], STUDENT),
    ]
    for arguments, settings in stages:
        if status := stylestudio(["train", "gan", *map(str, arguments), *settings.split()]):
            return status
    for folder, weights in ((second, PRETRAINED_FILE), (third, GENERATOR_FILE)):
        shutil.copyfile(folder / weights, shipped_folder() / weights)
        shutil.copyfile(folder / RECORD_FILE, (shipped_folder() / weights).with_suffix(".json"))
    ship(student, "student-gan")
    return 0


if __name__ == "__main__":
    sys.exit(main())
