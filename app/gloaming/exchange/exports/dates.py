"""Dates as the Journal and its exports write them."""

from datetime import date, datetime


def day(when: date) -> str:
    return f"{when.day} {when:%B} {when.year}"


def days(first: datetime, last: datetime) -> str:
    """Such as `17 to 24 July 2009`. Two months are abbreviated, to fit where one date does."""
    if last.date() <= first.date():
        return day(first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day} to {day(last)}"
    year = "" if first.year == last.year else f" {first.year}"
    return f"{first.day} {first:%b}{year} to {last.day} {last:%b} {last.year}"


def weekday(when: date) -> str:
    return f"{when:%A} {day(when)}"


def moment(when: datetime) -> str:
    return f"{weekday(when)}, {when:%H:%M}"
