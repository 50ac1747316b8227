"""Codes that stand for several numbers each, such as one for every kind of Action."""

from enum import IntEnum
from typing import Self


class Spans(IntEnum):
    """A member is declared by how many numbers it takes, and its value is the first of them."""

    span: int

    def __new__(cls, span: int) -> Self:
        member = int.__new__(cls, cls.size())
        member._value_, member.span = int(member), span
        return member

    @classmethod
    def size(cls) -> int:
        return sum(member.span for member in cls.__members__.values())
