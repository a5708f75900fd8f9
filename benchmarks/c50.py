"""Attack the GAN paper's baselines on C50. A second call resumes from the store in STYLESTUDIO_HOME."""

import sys

from reference_data import parser_with_data

from stylestudio.backends.runtime.catalogue import TRANSLATOR_ROLES
from stylestudio.cli import main as stylestudio

# styll and round-trip take seconds a sentence, so the methods meet on short excerpts.
EXCERPTS = {
    "closed": "--documents 1 --retraining-documents 0 --sentences 3",
    "open": "--documents 4 --retraining-documents 0 --sentences 3",
}
METHODS = ("wordnet", "mutant-x", "round-trip", "styll")


def main() -> int:
    parser = parser_with_data(__doc__)
    parser.add_argument("--settings", nargs="+", default=list(EXCERPTS), choices=EXCERPTS)
    parser.add_argument("--methods", nargs="+", default=METHODS, choices=METHODS)
    parser.add_argument(
        "--translator", metavar="MODEL", help="a stand-in for round-trip's three Marian models"
    )
    options = parser.parse_args()
    models = [f"--model={role}={options.translator}" for role in TRANSLATOR_ROLES if options.translator]
    for setting in options.settings:
        attack = [
            "attack",
            str(options.data / "c50.jsonl.gz"),
            "--setting",
            setting,
            *EXCERPTS[setting].split(),
        ]
        for method in options.methods:
            if status := stylestudio([*attack, "--method", method, *models]):
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
