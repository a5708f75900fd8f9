"""Running a text encoder over many texts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch

_BATCH_TOKENS = 2048


def run_encoder(
    tokenizer: Any,
    encoded: Mapping[str, Sequence[list[int]]],
    compute: Callable[[dict[str, torch.Tensor]], torch.Tensor],
    device: Any,
) -> np.ndarray:
    """`compute` maps a padded batch to one vector a row. The result is in the order of `encoded`."""
    rows = encoded["input_ids"]
    columns = {name: encoded[name] for name in ("input_ids", "token_type_ids") if name in encoded}
    results: dict[int, np.ndarray] = {}
    for batch in batches_by_length([len(row) for row in rows]):
        inputs = tokenizer.pad(
            {name: [column[index] for index in batch] for name, column in columns.items()},
            return_tensors="pt",
        ).to(device)
        with torch.inference_mode():
            results.update(zip(batch, compute(dict(inputs)).float().cpu().numpy(), strict=True))
    return np.stack([results[index] for index in range(len(rows))])


def both_directions(
    tokenizer: Any,
    pairs: Sequence[tuple[str, str]],
    compute: Callable[[dict[str, torch.Tensor]], torch.Tensor],
    device: Any,
) -> list[np.ndarray]:
    """A cross-encoder's results for each (a, b), and for each (b, a). It reads 512 tokens of a pair."""
    firsts, seconds = map(list, zip(*pairs, strict=True))
    encoded = tokenizer(firsts + seconds, seconds + firsts, truncation=True, max_length=512)
    return np.split(run_encoder(tokenizer, encoded, compute, device), 2)


def batches_by_length(lengths: Sequence[int], tokens: int = _BATCH_TOKENS) -> Iterator[list[int]]:
    """Indexes, grouped so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (
            (len(batch) + 1) * lengths[index] > tokens or lengths[index] > 1.25 * lengths[batch[0]] + 4
        ):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def mean_pooled(model: Any, inputs: dict[str, torch.Tensor]) -> torch.Tensor:
    mask = inputs["attention_mask"].unsqueeze(-1)
    return (model(**inputs).last_hidden_state.float() * mask).sum(1) / mask.sum(1)


def embed_whole(tokenizer: Any, model: Any, texts: Sequence[str], window: int) -> np.ndarray:
    """The mean token vector of each text. One that is longer than the window is read in several."""
    encoded = tokenizer(list(texts), truncation=True, max_length=window, return_overflowing_tokens=True)
    rows, owners = encoded["input_ids"], np.array(encoded["overflow_to_sample_mapping"])
    vectors = run_encoder(tokenizer, encoded, lambda inputs: mean_pooled(model, inputs), model.device)
    lengths = np.array([len(row) for row in rows], dtype=np.float32)
    sums = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
    np.add.at(sums, owners, vectors * lengths[:, None])
    return sums / np.bincount(owners, lengths)[:, None].astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
