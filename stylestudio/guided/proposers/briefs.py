"""What the model is told. The worked examples are model-written."""

from stylestudio.guided.proposers.model import Brief

_FAITHFUL = "Keep every detail, name, number and negation. Leave nothing out, and add nothing."
_NO_ANSWER = "Never reply to it: a question stays a question."
# Given a bare post as a chat's turn, a model replies to it, whatever its instruction says.
ASKING = "Say exactly the same in other words:\n<text>{}</text>"
# Fragments tempt it to leave things out, above all when something happened.
ASKING_TERSELY = (
    "Cut this into fragments of a few words. Keep every fact, and when it happened:\n<text>{}</text>"
)
TERSE = (
    "My aunt called me last night, because her boiler has broken again.",
    "Aunt called me. Last night. Her boiler broke. Again.",
)

NEUTRAL = Brief(
    f"Rewrite each message in plain, neutral English, in different words. {_FAITHFUL}",
    (
        ("ugh my bus was like 20 min late AGAIN lol", "Once again, my bus arrived about 20 minutes late."),
        ("wait, you paid for that??", "Did you really spend money on that?"),
        (
            "One cannot help but admire the sheer nerve of it; the council (naturally) said nothing.",
            "It is hard not to admire how bold it was. As expected, the council said nothing.",
        ),
        (
            "Rain all day. Stayed in. Fixed the gate.",
            "It rained the whole day, so I stayed home and repaired the gate.",
        ),
    ),
    asking=ASKING,
)

# By register, for an author whose examples ask nothing. Without one, a model answers a request.
REQUESTS = {
    "formal": (
        "Hi can you lend me a pen for today thanks?",
        "Would you kindly lend me a pen for today? Thank you.",
    ),
    "terse": ("Hi can you lend me a pen for today thanks?", "Can you lend me a pen? For today. Thanks."),
    "everyday": ("Can you lend me a pen for today?", "Could you lend me a pen for today?"),
}

DISGUISE = Brief(
    "Rewrite each sentence as a different writer would: with another structure and other small words, but the same "
    f"terms. {_FAITHFUL} Leave quotations as they are. {_NO_ANSWER}",
    (
        (
            "I think that the new schedule is really going to be a problem for a lot of the staff.",
            "For many staff, the new schedule will be a real problem, in my view.",
        ),
        (
            "However, the council did not publish the report until March, leaving 40 families without support.",
            "But the report wasn't published by the council till March. So 40 families went without support.",
        ),
        (
            "So why dont we just ask Priya, since she was definately there?",
            "Priya was certainly there, so why not ask her?",
        ),
        (
            'Moreno argues that cities are "engines of chance" and that they should be allowed to grow.',
            'Cities are "engines of chance", according to Moreno, and their growth ought to be permitted.',
        ),
        (
            "This rapid increase in prices is due to the shortage of homes in the region.",
            "Because the region is short of homes, its prices have gone up this rapidly.",
        ),
    ),
)


def imitation_instruction(description: str) -> str:
    return f"Reword each message the way one particular author would put it. {description}{_FAITHFUL}"
