"""The abbreviations and noises of chat, which models trained on edited prose misread."""

import re

from stylestudio.text.editing import Change, apply, masked

_LISTED = """
u=you ur=your ya=you yall=you_all pls=please plz=please thx=thanks ty=thank_you tmrw=tomorrow tmr=tomorrow
tonite=tonight bc=because cuz=because coz=because tho=though thru=through ppl=people smth=something prolly=probably
idk=I_don't_know dunno=don't_know imo=in_my_opinion imho=in_my_opinion btw=by_the_way iirc=if_I_recall rn=right_now
afaik=as_far_as_I_know asap=as_soon_as_possible fyi=for_your_information irl=in_real_life nvm=never_mind
gonna=going_to wanna=want_to gotta=got_to kinda=kind_of sorta=sort_of im=I'm ive=I've
"""
SPELT_OUT = {short: long.replace("_", " ") for short, long in (each.split("=") for each in _LISTED.split())}

FACE = (
    r"(?<!\S)(?:[:;=]'?-?[)(DPp/]+|[xX]D|<3|\^_?\^|-_-)(?!\S)"
    r"|[\U0001f300-\U0001faff☀-➿][\ufe0f\U0001f3fb-\U0001f3ff]*"
)
LAUGHTER = r"(?i:\b(?:lo+l|lmf?ao+|rofl|a?(?:ha){2,}h?|(?:he){2,})\b)"

_NOISE = re.compile(rf" ?(?:{FACE}|{LAUGHTER}|(?i:\b(?:tbh|ngl|omg|smh|fwiw|ugh)\b,?))")
_WORD = re.compile(r"(?<![\w'’./-])[A-Za-z]+(?![\w'’/-]|\.\w)")
_WITHOUT_APOSTROPHE = re.compile(
    r"(?i)(?:do|does|did|is|was|are|were|ca|wo|have|has|had|[wc]ould|should)nt|(?:that|there|what)s|(?:you|they)[rv]e"
)


def is_chat_word(word: str) -> bool:
    """No dictionary has it, but it is no name."""
    return word.lower() in SPELT_OUT or bool(_NOISE.fullmatch(word) or _WITHOUT_APOSTROPHE.fullmatch(word))


def without_chat(text: str) -> str:
    """With abbreviations spelt out, and without faces or laughter. Capitals may be an acronym, and stay."""
    visible = masked(text)
    changes = [Change(*noise.span(), "") for noise in _NOISE.finditer(visible)]
    changes += [
        Change(*word.span(), SPELT_OUT[word[0].lower()])
        for word in _WORD.finditer(visible)
        if word[0].lower() in SPELT_OUT and (not word[0].isupper() or len(word[0]) > 2)
    ]
    return apply(text, changes).strip() or text
