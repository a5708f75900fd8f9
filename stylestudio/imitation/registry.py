"""The imitation methods by name. One line here puts a method on the page, the command line and in runs."""

from stylestudio.backends.runtime.catalogue import LANGUAGE_ROLES
from stylestudio.core.methods import MethodEntry, Registry
from stylestudio.imitation.base import ImitationMethod

GUIDED_OPTIONS = "stylestudio.guided.method:GuidedOptions"
STYLL_OPTIONS = "stylestudio.imitation.methods.styll:StyllOptions"
STYLL_ROLES = (*LANGUAGE_ROLES, "diverse_paraphraser")

_PROMPTS = "stylestudio.imitation.paraphrasing.roles:ParaphraseOptions"
_PARAPHRASERS = ("paraphraser", "diverse_paraphraser")

# fmt: off
METHODS: Registry[ImitationMethod] = Registry("stylestudio.imitation.methods", "method", "guided", {
    "guided": MethodEntry("Small checked edits, chosen to match the author",
                          ".guided:Guided", GUIDED_OPTIONS, True, ("rewriter",)),
    "styll": MethodEntry("A language model rewrites the text, shown the author's posts",
                         ".styll:Styll", STYLL_OPTIONS, True, STYLL_ROLES),
    "ling": MethodEntry("All five rules below, together", ".by_rule:LingMethod"),
    "capi": MethodEntry("The author's capitalization", ".by_rule:CapiMethod"),
    "cont": MethodEntry("The author's use of contractions", ".by_rule:ContMethod"),
    "synm": MethodEntry("The author's words, where WordNet calls them synonyms", ".by_rule:SynmMethod"),
    "punc": MethodEntry("The author's end marks", ".by_rule:PuncMethod"),
    "emoj": MethodEntry("The author's emoji and emoticons", ".by_rule:EmojMethod"),
    "bert": MethodEntry("The author's words, where a language model finds them close",
                        ".bert:Bert", needs_model=True),
    "strap": MethodEntry("A model fine-tuned on the author's posts (slow)",
                         ".strap:Strap", ".strap:StrapOptions", True, _PARAPHRASERS, trains=True),
    "para-neu": MethodEntry("A neutral paraphrase; ignores the author",
                            ".para:ParaNeu", _PROMPTS, True, ("paraphraser",)),
    "para-div": MethodEntry("A freer paraphrase; ignores the author",
                            ".para:ParaDiv", _PROMPTS, True, _PARAPHRASERS),
    "copy-src": MethodEntry("Your text unchanged, as a reference point", ".copying:CopySource"),
    "copy-tgt": MethodEntry("The author's own posts, as a reference point", ".copying:CopyTarget"),
})
