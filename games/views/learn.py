from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from accounts.returning import may_return_to
from config.common.requests import HtmxRequest
from games.forms import CardsField, parse
from games.presenters.first_steps import EASY_GAME, present_steps
from games.presenters.learn import EXERCISE_COUNT, present_exercise, present_lesson


class AnswerForm(forms.Form):
    exercise = forms.IntegerField(required=False, min_value=1, max_value=EXERCISE_COUNT)
    card = CardsField(required=False)
    next = forms.CharField(required=False, initial="")


@require_safe
@vary_on_headers("HX-Request")
def learn(request: HtmxRequest) -> HttpResponse:
    form = parse(AnswerForm, request.GET)
    viewer = current_player(request) or User()
    if form["exercise"] and request.htmx:
        exercise = present_exercise(form["exercise"], form["card"], viewer)
        return render(request, "learn/_feedback.html", {"feedback": exercise.feedback})
    lesson = present_lesson(form["exercise"], form["card"], viewer)
    next_step = present_steps(EASY_GAME)[EASY_GAME]
    way_back = form["next"] if may_return_to(request, form["next"]) else ""
    context = {"lesson": lesson, "next_step": next_step, "way_back": way_back}
    return render(request, "learn/page.html", context)
