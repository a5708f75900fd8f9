"""Prints the seconds from the launch of this process to its draft, and to a model's first checked rewrite."""

import sys
import time
from collections.abc import Mapping

import psutil

from stylestudio import anonymize, imitate
from stylestudio.core.progress import Early, watching
from stylestudio.io.demo import demo_corpus

TEXT = "I think that we should move the meeting, because most of the team is away."


def main(job: str, model: str) -> None:
    launched, moments = psutil.Process().create_time(), list[tuple[float, bool]]()

    def note(shown: Mapping[int, Early]) -> None:
        moments.append((time.time() - launched, any(each.model for each in shown.values())))

    with watching(note):
        if job == "anonymizing":
            anonymize(TEXT, small=model == "small", seed=0)
        else:
            imitate(TEXT, next(iter(demo_corpus().texts.values()))[:16], small=model == "small")
    print(moments[0][0], min(moment for moment, by_model in moments if by_model))


if __name__ == "__main__":
    main(*sys.argv[1:])
