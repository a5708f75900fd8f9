"""Loading every model that a visitor's job can use on the GPU, before any job asks for one."""

import logging
import os
from collections.abc import Callable
from functools import partial

from stylestudio.anonymization.api import Request
from stylestudio.anonymization.registry import METHODS as ANONYMIZERS
from stylestudio.backends.runtime import hub
from stylestudio.backends.runtime.eviction import load_all
from stylestudio.checks.meaning import MeaningCheck
from stylestudio.core.errors import UserError
from stylestudio.core.methods import Method
from stylestudio.core.options import Options
from stylestudio.giveaways.identity.names import load_taggers
from stylestudio.guided.method import GuidedOptions
from stylestudio.imitation.registry import METHODS as IMITATORS
from stylestudio.text.english.parsing import parse
from stylestudio.text.english.resources import wordnet

logger = logging.getLogger(__name__)


def preload() -> None:
    """It runs none of them: on ZeroGPU, there is no GPU until a request comes."""
    os.environ["HF_DEACTIVATE_ASYNC_LOAD"] = "1"  # The emulation of CUDA covers no other thread.
    hub.remember_checkpoints()  # The platform deletes their files once it has packed the weights.
    loaders: dict[str, Callable[[], object]] = {
        "WordNet": wordnet,
        "spaCy": partial(parse, "Ready."),
        "the check": MeaningCheck,
        "the name taggers": load_taggers,
        "the small model": partial(
            _name_models, partial(IMITATORS.load, "guided", GuidedOptions(small=True))
        ),
    }
    for name, entry in IMITATORS.items():
        if entry.needs_model and not entry.trains:
            loaders[f"imitating with {name}"] = partial(
                _name_models, partial(IMITATORS.load, name, Options())
            )
    for name, entry in ANONYMIZERS.items():
        if entry.needs_model and not entry.trains and name not in IMITATORS:  # Those share their models.
            loaders[f"anonymizing with {name}"] = partial(_name_models, Request(name, allow_remote=True).load)
    kept = []
    for name, load in loaders.items():
        try:
            kept.append(load())
        except UserError as error:
            logger.warning("Nothing is loaded for %s. %s", name, error)
    load_all()


def _name_models(load: Callable[[], Method]) -> object:
    """Naming them fetches them."""
    return (method := load()), method.models
