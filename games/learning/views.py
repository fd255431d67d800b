from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.players import current_player
from games.forms import CardsField, count_field, one_of, parse
from games.presenters.faces import Look
from games.presenters.preferences import present_preferences

from .lessons import LESSONS, Lesson, Tasks
from .place import note_board_done, place_of
from .presenters import Moment, Scene, drill_for, present_course, present_scene, url_after


class MoveForm(forms.Form):
    task = count_field(initial=0)
    hints = count_field(initial=0)
    move = one_of("answer", "hint", "next", initial="answer")
    choice = count_field()
    card = CardsField(required=False)


def _viewer(request: HttpRequest) -> User:
    return current_player(request) or User()


def _lesson(key: str) -> Lesson:
    if key not in LESSONS:
        raise Http404
    return LESSONS[key]


@require_safe
@never_cache
def course_page(request: HttpRequest) -> HttpResponse:
    course = present_course(place_of(request), _viewer(request))
    return render(request, "learning/course.html", {"course": course})


@require_safe
@never_cache
def lesson_end(request: HttpRequest, key: str) -> HttpResponse:
    lesson, course = _lesson(key), present_course(place_of(request), _viewer(request))
    row = next(row for row in course.rows if row.lesson == lesson)
    if not row.is_done:
        return redirect(row.url)
    context = {"lesson": lesson, "course": course, "drill": drill_for(lesson)}
    return render(request, "learning/end.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def board_page(request: HttpRequest, key: str, number: int) -> HttpResponse:
    lesson, viewer = _lesson(key), _viewer(request)
    boards = lesson.boards(viewer.palette)
    if not 1 <= number <= len(boards):
        raise Http404
    scene = _scene_after_move(request, boards[number - 1], Look.of(viewer))
    if scene.is_solved:
        note_board_done(request, key, number)
    context = {
        "lesson": lesson,
        "number": number,
        "count": len(boards),
        "scene": scene,
        "onward": url_after(lesson, number, len(boards)),
        "preferences": present_preferences(viewer),
    }
    return render(request, "learning/board.html", context)


def _scene_after_move(request: HttpRequest, tasks: Tasks, look: Look) -> Scene:
    form = parse(MoveForm, request.POST)
    number, hints, choice = form["task"], form["hints"], form["choice"]
    if form["move"] == "next":
        number, hints = number + 1, 0
    if number >= len(tasks) or (choice is not None and choice >= len(tasks[number].choices)):
        raise BadRequest(gettext("This board has no such task. Open the lesson again."))
    hints = min(hints + (form["move"] == "hint"), len(tasks[number].prompts) - 1)
    picked = form["card"] if tasks[number].picks and form["move"] == "answer" else ()
    return present_scene(tasks, Moment(number, hints), look, choice=choice, picked=picked)
