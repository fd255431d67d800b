"""The rules written the slow and obvious way, sharing no code with the engine."""

from functools import cache
from itertools import combinations

ALL_CARDS = range(81)


def cards(codes):
    return tuple(int(code, 3) for code in codes.split())


SETLESS_20 = cards(
    "0001 0002 0010 0020 0112 0121 0212 0221 1012 1021 "
    "1111 1122 1211 1222 2012 2021 2111 2122 2211 2222"
)
RICHEST_12 = cards("0000 0001 0002 0010 0011 0012 0020 0021 0022 0100 0101 0200")


def deck_starting(front):
    return (*front, *(card for card in ALL_CARDS if card not in front))


@cache
def features(card):
    return card // 27, card // 9 % 3, card // 3 % 3, card % 3


def is_set(a, b, c):
    columns = zip(features(a), features(b), features(c), strict=True)
    return len({a, b, c}) == 3 and all(len(set(column)) != 2 for column in columns)


@cache
def third(a, b):
    return next(card for card in ALL_CARDS if is_set(a, b, card))


def is_ultra(a, b, c, d):
    return third(a, b) == third(c, d) or third(a, c) == third(b, d) or third(a, d) == third(b, c)


def sets(board):
    return [triple for triple in combinations(sorted(board), 3) if is_set(*triple)]


def is_ghost(*six):
    return all(sum(column) % 3 == 0 for column in zip(*map(features, six), strict=True))


def legal_claims(mode, board, previous=()):
    """Every claim that the mode allows, each sorted, in order."""
    size, is_claim, links = 3, is_set, 1
    if mode.startswith("ultra"):
        size, is_claim, links = 4, is_ultra, 2
    elif mode == "ghost":
        size, is_claim = 6, is_ghost
    picks = combinations(sorted(board + previous), size)
    linked = (one for one in picks if not previous or len(set(one) & set(previous)) == links)
    return [one for one in linked if is_claim(*one)]
