"""How to play. The engine judges the examples and the answers, as it does a game."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from games.engine import Cards, Feature, differing_features, parse_code, third_card
from games.engine.faults import set_faults
from games.forms import DEFAULT_MODE, CardsField, parse
from games.presenters import wording
from games.presenters.faces import Look, face_of


def _cards(codes: str) -> Cards:
    return tuple(map(parse_code, codes.split()))


class Exercise(NamedTuple):
    pair: Cards
    options: Cards


_FEATURES = ("0000 1000 2000", "0001 0101 0201", "0002 0012 0022", "0200 0201 0202")
_SETS = ("0110 1110 2110", "1000 1101 1202", "0001 1211 2121", "0220 1001 2112")
_NEAR_MISSES = ("0011 1011 2021", "1000 1100 1202", "0122 0011 2200")
_EXERCISES = (
    Exercise(_cards("0001 1001"), _cards("2101 2001 2002 2021")),
    Exercise(_cards("1110 1111"), _cards("1122 2112 1012 1112")),
    Exercise(_cards("0202 1212"), _cards("2222 2212 2220 1222")),
    Exercise(_cards("0020 1101"), _cards("2210 2202 2212 2112")),
)
_CHAIN = {"previous": _cards("0000 0101 0202"), "next": _cards("0101 1111 2121")}
_ULTRA_PAIRS = (_cards("0010 1010"), _cards("2111 2212"))


class AnswerForm(forms.Form):
    exercise = forms.IntegerField(required=False, min_value=1, max_value=len(_EXERCISES))
    card = CardsField(required=False)


def _describe(cards: Cards) -> str:
    differing = differing_features(cards)
    groups = {
        "All the same": [f.name.lower() for f in Feature if f not in differing],
        "All different": [f.name.lower() for f in Feature if f in differing],
    }
    return " ".join(f"{label}: {', '.join(names)}." for label, names in groups.items() if names)


def _exercise(number: int, answer: Cards, viewer: User) -> dict[str, Any]:
    pair, options = _EXERCISES[number - 1]
    context = {
        "number": number,
        "pair": pair,
        "options": [face_of(c, Look.of(viewer)) for c in options],
    }
    if len(answer) != 1 or answer[0] not in options:
        return context
    faults = set_faults(pair + answer)
    return context | {
        "picked": face_of(answer[0], Look.of(viewer)),
        "is_right": not faults,
        "why": wording.explain(faults, viewer.palette) or _describe(pair + answer),
    }


@require_safe
@vary_on_headers("HX-Request")
def learn(request: HttpRequest) -> HttpResponse:
    form = parse(AnswerForm, request.GET)
    viewer = current_player(request) or User()
    exercises = [
        _exercise(number, form["card"] if number == form["exercise"] else (), viewer)
        for number in range(1, len(_EXERCISES) + 1)
    ]
    if form["exercise"] and request.headers.get("HX-Request"):
        return render(request, "learn/_feedback.html", {"one": exercises[form["exercise"] - 1]})

    values = [wording.value_names(feature, viewer.palette) for feature in Feature]
    context = {
        "features": zip(Feature, values, map(_cards, _FEATURES), strict=True),
        "sets": [(cards, _describe(cards)) for cards in map(_cards, _SETS)],
        "near_misses": [
            (cards, wording.explain(set_faults(cards), viewer.palette))
            for cards in map(_cards, _NEAR_MISSES)
        ],
        "exercises": exercises,
        "chain": _CHAIN,
        "ultra": [(pair, (third_card(*pair),)) for pair in _ULTRA_PAIRS],
        "default_mode": DEFAULT_MODE,
    }
    return render(request, "learn/page.html", context)
