"""The anonymization methods by name. One line here puts a method on the page, the command line and in attacks."""

from stylestudio.anonymization.base import Anonymizer
from stylestudio.backends.runtime.catalogue import TRANSLATOR_ROLES
from stylestudio.core.methods import MethodEntry, Registry
from stylestudio.imitation.registry import GUIDED_OPTIONS, STYLL_OPTIONS, STYLL_ROLES

# fmt: off
METHODS: Registry[Anonymizer] = Registry("stylestudio.anonymization.methods", "anonymizer", "guided", {
    "guided": MethodEntry("Small checked edits, away from your habits",
                          ".guided:Guided", GUIDED_OPTIONS, True, ("rewriter",)),
    "gan": MethodEntry("A small trained model changes words (fast)", ".gan.method:Gan"),
    "gan-student": MethodEntry("The small model, trained against an attacker",
                               ".gan.student:StudentGan", needs_model=True),
    "styll": MethodEntry("A language model imitates a decoy (slow)",
                         ".decoy:Decoy", STYLL_OPTIONS, True, STYLL_ROLES),
    "wordnet": MethodEntry("A synonym for one of your frequent words", ".wordnet:WordNet"),
    "round-trip": MethodEntry("Through German and French and back",
                              ".round_trip:RoundTrip", needs_model=True, writers=TRANSLATOR_ROLES),
    "mutant-x": MethodEntry("Swaps words to fool a classifier; needs candidates",
                            ".mutant_x:MutantX", trains=True),
})
