"""Numbers, lists and times as a Storyteller says them."""

from collections.abc import Iterable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY

_IRREGULAR = {"die": "dice", "success": "successes", "box": "boxes"}


def plural(noun: str) -> str:
    return _IRREGULAR.get(noun) or noun + "s"


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun if number == 1 else plural(noun)}".replace("-", "−", number < 0)


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds the unlikely to impossible, or the likely to certain."""
    if 1e-12 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def title(key: str) -> str:
    return key.replace("_", " ").title()


def listing(words: Iterable[str], joint: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def first_few(words: Iterable[str], most: int = 3) -> str:
    """A listing that counts what it has no room for."""
    words = list(words)
    return listing(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} more"])


def span(seconds: int, round_seconds: int = 0) -> str:
    """A length of time in its two largest units; up to a minute, in rounds where it is whole ones."""
    if round_seconds and 0 < seconds <= MINUTE and seconds % round_seconds == 0:
        return count(seconds // round_seconds, "round")
    if seconds >= 2 * MONTH and seconds % MONTH == 0:
        return count(seconds // MONTH, "month")
    days, rest = divmod(seconds, DAY)
    parts = [count(days, "day"), f"{rest // HOUR} h", f"{rest % HOUR // MINUTE} min", f"{rest % MINUTE} s"]
    while len(parts) > 1 and parts[0].startswith("0 "):
        del parts[0]
    return " ".join([parts[0], *(part for part in parts[1:2] if not part.startswith("0 "))])
