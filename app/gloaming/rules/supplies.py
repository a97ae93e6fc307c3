"""Things carried by the handful, such as darts and antidotes. A line of the item's notes counts them."""

import re

from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import evolve

MOST = 999_999
_LABEL = "Number carried: "
_COUNT = re.compile(rf"^{_LABEL}([0-9]{{1,6}})$", re.MULTILINE)


def is_antidote(item: Item) -> bool:
    return bool(re.search("anti-?(?:dote|venom|venin|toxin)", item.name, re.IGNORECASE))


def number_carried(item: Item) -> int | None:
    return int(found[1]) if (found := _COUNT.search(item.notes)) else None


def counted(item: Item, number: int | None) -> Item:
    """With None, it is no longer counted."""
    line = "" if number is None else f"{_LABEL}{number}"
    return evolve(item, notes="\n".join(filter(None, (_COUNT.sub("", item.notes).strip(), line))))


def use_one(play: Play, who: str, item: Item) -> None:
    """Having none left is only noted, since the Storyteller may know of more."""
    left = number_carried(item)
    if left is None or item not in play[who].gear:
        return
    play.remark_on(who, f"{left - 1} left" if left > 1 else "their last" if left else "not from their gear")
    fewer = counted(item, max(0, left - 1))
    play.put(evolve(play[who], gear=tuple(fewer if each == item else each for each in play[who].gear)))
