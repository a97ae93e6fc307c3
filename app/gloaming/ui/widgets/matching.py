"""How typed words are matched against a list."""

import re
import unicodedata

from gloaming.rules.values import fold

_ACCENTS = re.compile("[\u0300-\u036f]")


def searchable(text: str) -> str:
    """Without case, quotation marks or accents, so that “tomas” finds Tomás."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", fold(text)))


def closeness(wanted: str, name: str) -> tuple[bool, bool, bool]:
    """Sorts searchable names: the very one, those that begin so, those with a word that does, then the rest."""
    return name != wanted, not name.startswith(wanted), f" {wanted}" not in name
