"""The models that the methods share, as the profile and the user's options choose them."""

from stylestudio.backends.addresses import is_address
from stylestudio.backends.catalogue import choose_profile
from stylestudio.backends.language import load_language_model
from stylestudio.backends.prompts import LanguageModel
from stylestudio.backends.strap_paraphraser import load_strap_paraphraser
from stylestudio.imitation.base import Options
from stylestudio.imitation.diverse import SamplingStandIn
from stylestudio.imitation.neutral import NeutralParaphraser, Paraphraser


def language_model(role: str, options: Options) -> LanguageModel:
    profile = choose_profile(options.models)
    return load_language_model(profile.models[role], profile.precision)


def neutral_paraphraser(options: Options) -> NeutralParaphraser:
    return NeutralParaphraser(language_model("paraphraser", options), options.prompts)


def diverse_paraphraser(options: Options) -> Paraphraser:
    profile = choose_profile(options.models)
    name = profile.models.get("diverse_paraphraser")
    if name and not is_address(name) and (strap := load_strap_paraphraser(name)):
        return strap
    model = load_language_model(name or profile.models["paraphraser"], profile.precision)
    return SamplingStandIn(NeutralParaphraser(model, options.prompts))


def step_one(options: Options) -> Paraphraser:
    from_diverse = choose_profile(options.models).neutral_from_diverse
    return diverse_paraphraser(options) if from_diverse else neutral_paraphraser(options)
