"""The frozen embeddings: from the user's vectors file, or FastText trained on the corpus's own tokens."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import torch

from stylestudio.anonymization.methods.gan.vocabulary import SPECIAL, Vocabulary, learn_vocabulary
from stylestudio.anonymization.methods.word_vectors import WordVectors
from stylestudio.backends.embeddings.batches import unit
from stylestudio.core.progress import report

_EPOCHS = 5


def build_embeddings(
    sentences: Sequence[str], size: int, width: int, given: WordVectors | None, seed: int
) -> tuple[Vocabulary, torch.Tensor]:
    """One unit vector a token. A token without a vector gets a random one, far from every word."""
    report("Learning the vocabulary")
    vocabulary = learn_vocabulary(sentences, size, given.words if given else ())
    known = given or _train_fasttext(sentences, vocabulary, width, seed)
    vectors = np.random.default_rng(seed).standard_normal((len(vocabulary), width))
    rows = [
        index for index, token in enumerate(vocabulary.tokens) if token in known.rows and token not in SPECIAL
    ]
    found = known.vectors[[known.rows[vocabulary.tokens[index]] for index in rows]]
    vectors[rows] = at_width(found - found.mean(0), width)
    return vocabulary, torch.from_numpy(unit(vectors)).float()


def at_width(centred: np.ndarray, width: int) -> np.ndarray:
    if centred.shape[1] <= width:
        return np.pad(centred, ((0, 0), (0, width - centred.shape[1])))
    return centred @ np.linalg.eigh(centred.T @ centred)[1][:, -width:]


def _train_fasttext(sentences: Sequence[str], vocabulary: Vocabulary, width: int, seed: int) -> WordVectors:
    from gensim.models import FastText

    report("Training word vectors")
    tokens = [
        [vocabulary.tokens[index] for index in vocabulary.encode(sentence.split())] for sentence in sentences
    ]
    model = FastText(
        tokens,
        vector_size=width,
        sg=1,
        window=2,  # A narrow window brings words together that can replace one another.
        min_count=1,
        bucket=20 * len(vocabulary),
        epochs=_EPOCHS,
        seed=seed % 2**32,
        workers=1,  # More would make the vectors differ from run to run.
        hashfxn=lambda word: crc32(word.encode()),
    )
    return WordVectors(model.wv.index_to_key, model.wv.vectors, "FastText, trained on the corpus")
