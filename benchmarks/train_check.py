"""Fit the check's judge to labelled rewrites, and print how well it tells them apart on texts that it did not see."""

from pathlib import Path
from zlib import crc32

import numpy as np
from check_pairs import labelled_pairs
from labelled_rewrites import Lesson, labelled_rewrites
from reference_data import parser_with_data, stored_cache
from safetensors.numpy import save_file
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from stylestudio.backends.runtime.memo import remember_vectors
from stylestudio.checks.api import by_rules
from stylestudio.checks.meaning import MOST_DOUBT, WARY_DOUBT, for_models, load_reader, weights_file
from stylestudio.io.tables import Table, to_markdown
from stylestudio.text.similarity import words

UNSOUND = {"sound": 0.0, "borderline": 0.6, "meaning": 1.0, "grammar": 1.0}
PUBLIC_PAIRS, LONGEST = 700, 40
FOLDS = 5
_FREEDOM = 1 / 600


def lessons(data: Path) -> list[Lesson]:
    """The public pairs are those that the rules let through, as they will be in use."""
    own = labelled_rewrites(data)
    for original, rewrite, damaged, *_ in labelled_pairs(data, "train", PUBLIC_PAIRS):
        if (
            len(original.split()) <= LONGEST
            and words(original) != words(rewrite)
            and not by_rules(original, rewrite)
        ):
            own.append(Lesson(original, rewrite, "meaning" if damaged else "sound", "public"))
    return own


def vectors_of(taught: list[Lesson]) -> np.ndarray:
    reader, pairs = load_reader(), [(for_models(each.original), for_models(each.rewrite)) for each in taught]
    return remember_vectors(
        f"differences|{reader.signature}", pairs, reader.vectors, label="Reading", step=64
    )[:, :-1]


def fit(vectors: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic regression on chances: each row counts once for and once against."""
    mean, spread = vectors.mean(0), vectors.std(0)
    rows = np.tile((vectors - mean) / spread, (2, 1))
    model = LogisticRegression(C=_FREEDOM, max_iter=200)
    model.fit(rows, np.repeat([1, 0], len(vectors)), np.concatenate([chances, 1 - chances]))
    weights = model.coef_[0] / spread
    return weights, float(model.intercept_[0] - mean @ weights)


def held_out_table(taught: list[Lesson], vectors: np.ndarray, chances: np.ndarray) -> Table:
    folds, doubts = (
        np.array([crc32(each.original.encode()) % FOLDS for each in taught]),
        np.zeros(len(taught)),
    )
    for fold in range(FOLDS):
        weights, bias = fit(vectors[folds != fold], chances[folds != fold])
        doubts[folds == fold] = expit(vectors[folds == fold] @ weights + bias)
    cells = []
    for writer in ("large", "small", "phrases"):
        own = np.array([each.writer == writer for each in taught])
        area = f"{roc_auc_score(chances[own] > 0, doubts[own]):.2f} on {own.sum()}"
        for most in (1.0, MOST_DOUBT, WARY_DOUBT):
            passed = chances[own & (doubts <= most)]
            shares = (len(passed) / own.sum(), np.mean((passed > 0) & (passed < 1)), np.mean(passed == 1))
            cells.append([writer, area, f"{most:g}", *(f"{each:.1%}" for each in shares)])
    header = [
        "Proposer",
        "Area under the ROC curve",
        "Most doubt",
        "Passed",
        "Of those, borderline",
        "Unsound",
    ]
    return Table(f"Cross-validation in {FOLDS} folds, split by original.", header, cells)


def main() -> None:
    taught = lessons(parser_with_data(__doc__).parse_args().data)
    with stored_cache():
        vectors = vectors_of(taught)
    chances = np.array([UNSOUND[each.label] for each in taught])
    print(to_markdown(held_out_table(taught, vectors, chances)))
    is_garbled = np.array([each.label == "grammar" for each in taught], dtype=float)
    doubt, grammar = fit(vectors, chances), fit(vectors[chances == 1], is_garbled[chances == 1])
    weights, biases = np.column_stack([doubt[0], grammar[0]]), np.array([doubt[1], grammar[1]])
    save_file({"weights": weights.astype("f4"), "biases": biases.astype("f4")}, weights_file())


if __name__ == "__main__":
    main()
