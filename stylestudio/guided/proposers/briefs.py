"""What the model is told. The worked examples are model-written."""

from stylestudio.guided.proposers.model import Brief

_FAITHFUL = "Keep every detail, name, number and negation. Leave nothing out, and add nothing."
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
    "Edit each sentence lightly, as a different writer would have put it. Change its small words, its links and the "
    "order of its parts, in three or four places. Keep its nouns, its terms, its idioms, its tense and how sure it "
    "sounds. Add nothing and leave nothing out. Never reply to it.",
    (
        (
            "I think that the new schedule is going to be a problem for a lot of the staff, but it could be fixed.",
            "I think the new schedule will be a problem for many of the staff, although it could be fixed.",
        ),
        (
            "However, the council did not publish the report until March, leaving 40 families without support.",
            "But the council didn't publish the report till March, which left 40 families without support.",
        ),
        (
            "The goal of this study is to find out if children who sleep less also have trouble in school.",
            "This study's goal is to find out whether children that sleep less have trouble at school as well.",
        ),
        (
            "So why dont we just ask Priya, since she was definately there?",
            "Why don't we simply ask Priya, then, as she was definitely there?",
        ),
        (
            'Moreno argues that cities are "engines of chance" and they should be allowed to grow.',
            'According to Moreno, cities are "engines of chance" and ought to be allowed to grow.',
        ),
        (
            "This rapid increase in prices is due to the shortage of homes in the region.",
            "This rapid price increase is a result of the region's shortage of homes.",
        ),
        (
            "There are many people that can't afford a car, so they have to take the bus in order to get to work.",
            "Many people cannot afford a car, and therefore they need to take the bus to get to work.",
        ),
        (
            "When the pump failed, nobody was told about it and the foreman pretty much swept it under the rug.",
            "No one was told when the pump failed, and the foreman more or less swept it under the rug.",
        ),
        (
            "It is also important to look at how the data was collected, because this may affect the results.",
            "In addition, it's important to look at the way the data was collected, "
            "since that might affect the results.",
        ),
    ),
)


def imitation_instruction(description: str) -> str:
    return f"Reword each message the way one particular author would put it. {description}{_FAITHFUL}"
