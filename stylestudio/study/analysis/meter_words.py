"""The meters of a study's items, named in words. The items themselves hold signatures."""

from collections import Counter
from collections.abc import Collection

from stylestudio.evaluation.reports.results import meter_names

_MODELS = {
    "builtin": "the built-in author encoder",
    "luar": "LUAR",
    "style": "the style embedding",
    "mis": "MIS",
    "fast": "the fast built-in scorer",
    "thorough": "the thorough built-in scorer",
}
_MEASURES = {
    "the pair's Towards": "Style moved towards the target, for the author pair",
    "the pair's Joint": "Style and meaning together, for the author pair",
    "word similarity": "Words shared with the original",
    "meaning": "Meaning kept",
    "faithful": "Original and rewrite imply each other",
    "fluency": "Perplexity, where lower is more fluent",
    "perplexity": "Perplexity, where lower is more fluent",
    "check": "Passes the check of facts and meaning",
    "bleu": "Phrases shared with the original, by BLEU",
    "bertscore": "Meaning kept, by BERTScore",
}


def meter_titles(meters: Collection[str]) -> dict[str, str]:
    """Two revisions of one meter keep their signatures, so that they can be told apart."""
    titles = {meter: _title(meter) for meter in meters}
    uses = Counter(titles.values())
    return {meter: title if uses[title] == 1 else f"{title} ({meter})" for meter, title in titles.items()}


def model_title(signature: str) -> str:
    name = signature.partition("@")[0]
    return _MODELS.get(name, name)


def _title(meter: str) -> str:
    """From "bleu", "meaning:fast@1" or "the pair's Joint, encoder:luar@1|meaning:mis@1"."""
    if meter in _MEASURES:
        return _MEASURES[meter]
    if meter.startswith("the pair's "):
        measure, _, signature = meter.partition(", ")
    else:
        measure, signature = meter.partition(":")[0], meter
    if measure not in _MEASURES:
        return meter
    return f"{_MEASURES[measure]}, by {' and '.join(map(model_title, meter_names(signature).values()))}"
