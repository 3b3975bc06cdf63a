"""What the site's reply to an answer means."""

import re
from typing import Literal, NamedTuple

Kind = Literal["correct", "wrong", "too_high", "too_low", "too_soon", "wrong_level", "blank", "unknown"]

_PHRASES: dict[str, Kind] = {  # the first that matches decides
    r"That's not the right answer.*your answer is too high": "too_high",
    r"That's not the right answer.*your answer is too low": "too_low",
    r"That's not the right answer": "wrong",
    r"That's the right answer": "correct",
    r"You gave an answer too recently": "too_soon",
    r"You don't seem to be solving the right level": "wrong_level",
    r"You need to actually provide an answer": "blank",
}
_UNITS = {"h": 3600, "m": 60, "s": 1}


class Reply(NamedTuple):
    kind: Kind
    cooldown: int  # seconds
    message: str

    @property
    def is_wrong(self) -> bool:
        return self.kind in ("wrong", "too_high", "too_low")

    @property
    def quoted(self) -> str:
        words = re.sub(r"\s*\[[^]]*\]$", "", self.message)  # its last words are a link
        return f'the site says "{words}"'


def read_reply(message: str) -> Reply:
    message = " ".join(message.split())
    kind: Kind = next((kind for phrase, kind in _PHRASES.items() if re.search(phrase, message)), "unknown")
    return Reply(kind, _cooldown(message, kind), message)


def _cooldown(message: str, kind: Kind) -> int:
    if kind == "too_soon":
        left = re.search(r"You have ((?:\d+[hms] ?)+) left to wait", message)
        return sum(int(amount[:-1]) * _UNITS[amount[-1]] for amount in left[1].split()) if left else 60
    if kind != "unknown" and (wait := re.search(r"(?i)please wait (one|\d+) (m|s|h)", message)):
        return int(wait[1].replace("one", "1")) * _UNITS[wait[2].lower()]
    return 0
