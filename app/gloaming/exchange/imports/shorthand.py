"""What notes give in brief: `all stats 2`, `Str 4, rest 2`, `Physical 3/2/2`, `Str/Dex/Sta 3/2/2`."""

import re
from collections.abc import Sequence

from gloaming.exchange.imports.markup import Line
from gloaming.exchange.imports.vocabulary import Rated, Vocabulary

_STATS = r"(?:stats|attributes|attribs|attrs)"
_RATING = r"(?: (?:at|are))?:? ([0-9])s?(?![\w/]|\.[0-9])(?:,? (?:except|but)(?: for)?(?= ))?"
_ALL = re.compile(
    rf"\b(?:(?:all (?:the )?)?(?:other|remaining) {_STATS}|all {_STATS}|{_STATS}:? all){_RATING}", re.IGNORECASE
)
_ALL_BRIEFLY = re.compile(
    rf"(?:^|(?<=[:,;.–—-] )|(?<=\())(?:all(?= [0-9]s)|straight|{_STATS}:?){_RATING}(?=$|[,;.)]|(?<=[tr]) )",
    re.IGNORECASE,
)
_REST = re.compile(rf"(?<=[ (])(?:(?:all|everything) else|(?:the )?rest|(?:all )?others){_RATING}", re.IGNORECASE)
_GROUP = re.compile(r"\b(Mental|Physical|Social):? ([0-9](?: ?/ ?[0-9])+)\b", re.IGNORECASE)
_SLASHED = re.compile(r"\b([A-Za-z]{1,12}(?:/[A-Za-z]{1,12}){2,8}):? ([0-9](?: ?/ ?[0-9]){2,8})\b")
_MORALS = re.compile(r"Virtue ([A-Za-z]+)[ ,;|/.]{1,3}Vice ([A-Za-z]+)")
_NONE = re.compile(r"(?<=[0-9][,;.] )[Nn]o (Edge|Potency)(?=[,;.]|$)")
_HINT = re.compile(r"all|other|rest|else|remaining|straight|stats:? [0-9]|[0-9] ?/", re.IGNORECASE)
"""Most lines have none of these, and it is quicker to look for."""


def spell_out(words: Vocabulary, lines: list[Line]) -> None:
    """Each such phrase becomes the Attributes that it stands for."""
    start = 0
    for at, line in enumerate(lines):
        start = at if line.opens else start
        if line.text.startswith("Virtue "):
            line.text = _MORALS.sub(r"Virtue: \1 Vice: \2", line.text)
        if "o Edge" in line.text or "o Potency" in line.text:
            line.text = _NONE.sub(r"\1 0", line.text)
        if _HINT.search(line.text):
            line.text = _GROUP.sub(lambda found: _group(words, found), line.text)
            line.text = _SLASHED.sub(lambda found: _paired(words, found), line.text)
            if found := _ALL.search(line.text) or _ALL_BRIEFLY.search(line.text) or _rest(words, line.text):
                # The others may have been given on the lines above.
                above = lines[max(start, at - 2) : at] if re.search("other|rest|else|remaining", found[0]) else []
                before, after = line.text[: found.start()], line.text[found.end() :]
                given = _attributes(words, f"{before}, {after}")
                earlier = _attributes(words, ", ".join(each.text for each in above))
                # Nobody has an Attribute twice, so those lines would be someone else's.
                given |= set() if given & earlier else earlier
                keys = (key for group in words.groups.values() for key in group if key not in given)
                spelled = ", ".join(f"{key.title()} {found[1]}" for key in keys)
                if before.endswith("(") and after.startswith(")"):
                    before, after = before[:-1], after[1:]
                line.text = before + spelled + after


def _group(words: Vocabulary, found: re.Match[str]) -> str:
    return _spelled(words.groups.get(found[1].title(), ()), found)


def _paired(words: Vocabulary, found: re.Match[str]) -> str:
    names = found[1].lower().split("/")
    return _spelled(names if all(each in words.attributes for each in names) else (), found)


def _spelled(keys: Sequence[str], found: re.Match[str]) -> str:
    ratings = re.findall("[0-9]", found[2])
    if len(keys) != len(ratings):
        return found[0]
    return ", ".join(f"{key.title()} {rating}" for key, rating in zip(keys, ratings, strict=True))


def _rest(words: Vocabulary, text: str) -> re.Match[str] | None:
    """After a skill, `others 1` is about skills, and so is `rest 1` unless the line gives only some Attributes."""
    found = _REST.search(text)
    before = list(words.scan(text[: found.start()].rstrip(" ("))) if found else []
    last = before[-1] if before else None
    if not (found and isinstance(last, Rated)):
        return None
    some = 0 < len(_attributes(words, text)) < sum(map(len, words.groups.values()))
    return found if last.name.lower() in words.attributes or (some and "other" not in found[0].lower()) else None


def _attributes(words: Vocabulary, text: str) -> set[str]:
    names = (each.name.lower() for each in words.scan(text) if isinstance(each, Rated))
    return {words.attributes[name] for name in names if name in words.attributes}
