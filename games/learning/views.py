from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.players import current_player
from games.engine import MODES
from games.forms import CardsField, count_field, one_of, parse
from games.models import Game
from games.presenters.faces import Look
from games.presenters.preferences import present_preferences
from games.presenters.relaxed import usual_button

from .examples import EXAMPLES
from .lessons import LESSONS, Lesson, Tasks
from .place import examples_seen, note_board_done, note_example_seen, place_of
from .presenters import Moment, Scene, drill_for, present_course, present_scene, url_after


class MoveForm(forms.Form):
    task = count_field(initial=0)
    hints = count_field(initial=0)
    move = one_of("answer", "hint", "next", initial="answer")
    choice = count_field()
    card = CardsField(required=False)


class ExampleForm(forms.Form):
    # The game that waits, face down, until the example is over.
    game = forms.UUIDField(required=False)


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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def example_page(request: HttpRequest, key: str) -> HttpResponse:
    if key not in EXAMPLES:
        raise Http404
    viewer, game_id = _viewer(request), parse(ExampleForm, request.GET)["game"]
    scene = _scene_after_move(request, EXAMPLES[key].tasks(MODES[key]), Look.of(viewer))
    if scene.is_solved:
        note_example_seen(request, key)
    context = {
        "mode": MODES[key],
        "scene": scene,
        "game": Game.objects.filter(uuid=game_id, player=viewer.pk).first() if game_id else None,
        "play": usual_button(viewer, MODES[key]),
        "preferences": present_preferences(viewer),
    }
    return render(request, "learning/example.html", context)


def example_before(request: HttpRequest, game: Game) -> str:
    """The address of the mode's example, for a player who has neither seen it nor played."""
    if game.mode not in EXAMPLES or game.mode in examples_seen(request):
        return ""
    if Game.objects.filter(player=game.player_id, mode=game.mode).exclude(started_at=None).exists():
        return ""
    note_example_seen(request, game.mode)
    return reverse("example", args=[game.mode], query={"game": game.uuid})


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
