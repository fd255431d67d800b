"""The course's pages: the list of lessons, a task on a board, and a lesson's end."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from games.engine import Card, Cards, Sets
from games.parts import Link, StartButton
from games.presenters.faces import Face, Look, face_of, names_of
from games.presenters.first_steps import FULL_MODE
from games.presenters.pairs import Pair
from games.presenters.relaxed import usual_button

from .lessons import LESSONS, Lesson, Tasks
from .place import Place
from .tasks import Prompt, Task


class Row(NamedTuple):
    lesson: Lesson
    url: str
    """Its first board that is not done, or else its start."""

    is_done: bool


class Course(NamedTuple):
    rows: list[Row]
    current: Row | None
    onward: Link | None
    """Once every lesson is done there is none, and a game is next."""

    game: StartButton


def _board_url(lesson: Lesson, number: int) -> str:
    return reverse("course_board", args=[lesson.key, number])


def url_after(lesson: Lesson, number: int, count: int) -> str:
    if number < count:
        return _board_url(lesson, number + 1)
    return reverse("course_end", args=[lesson.key])


def present_course(place: Place, viewer: User) -> Course:
    rows = []
    for lesson in LESSONS.values():
        done = place.get(lesson.key, 0)
        is_done = done >= len(lesson.boards(viewer.palette))
        rows.append(Row(lesson, _board_url(lesson, 1 if is_done else done + 1), is_done))
    current = next((row for row in rows if not row.is_done), None)
    onward = None
    if current:
        label = gettext("Next: %(lesson)s") % {"lesson": current.lesson.title}
        onward = Link(label if place else gettext("Start the course"), current.url)
    return Course(rows, current, onward, usual_button(viewer, FULL_MODE))


def drill_for(lesson: Lesson) -> StartButton | None:
    if not lesson.drill:
        return None
    return StartButton(gettext("Practise this"), reverse("new_drill"), {"drill": lesson.drill})


class Slot(NamedTuple):
    face: Face
    is_dimmed: bool
    is_marked: bool
    is_given: bool
    is_new: bool
    is_answer: bool


class Moment(NamedTuple):
    """Where a player is on a board."""

    task: int = 0
    hints: int = 0


@dataclass(frozen=True)
class Scene:
    moment: Moment
    text: str
    spoken: str
    """Names the cards that stand out, for whoever cannot see them."""

    objection: str
    is_solved: bool
    wanted: Cards
    given: list[Face]
    third: Face | None
    slots: list[Slot]
    previous: list[Slot]
    found: Sets
    pairs: tuple[Pair, ...]
    is_face_down: bool
    picks: int
    choices: list[str]
    has_hint: bool
    praise: str = ""

    @property
    def asks_nothing(self) -> bool:
        return not self.picks and not self.choices


def present_scene(
    tasks: Tasks, moment: Moment, look: Look, *, choice: int | None = None, picked: Cards = ()
) -> Scene:
    """What follows an answer, or the task itself if there is none."""
    task = tasks[moment.task]
    prompt = task.prompts[moment.hints]
    if choice is not None:
        objection = task.choices[choice].objection
        prompt = prompt._replace(marked=task.choices[choice].look)
    elif picked:
        objection = task.objection_to(picked, look.palette)
    else:
        return _scene(task, prompt, moment, look)
    if objection:
        return _scene(task, prompt, moment, look, objection=objection, answer=picked)
    if moment.task + 1 < len(tasks):
        following = tasks[moment.task + 1]
        new = tuple(card for card in following.cards if card not in task.cards)
        scene = _scene(following, following.prompts[0], Moment(moment.task + 1), look, new=new)
        return replace(scene, praise=gettext("That's right!"))
    claim = task.given + picked
    praise, why, pairs = task.solution(claim)
    solved = replace(task, pairs=pairs, is_face_down=False)
    scene = _scene(solved, Prompt(why, claim), moment, look, answer=claim, is_solved=True)
    return replace(scene, praise=praise)


def _scene(
    task: Task,
    prompt: Prompt,
    moment: Moment,
    look: Look,
    *,
    objection: str = "",
    answer: Cards = (),
    new: Cards = (),
    is_solved: bool = False,
) -> Scene:
    def slot(card: Card) -> Slot:
        return Slot(
            face_of(card, look),
            is_dimmed=bool(prompt.look) and card not in prompt.look + prompt.marked,
            is_marked=card in prompt.marked,
            is_given=card in task.given,
            is_new=card in new,
            is_answer=card in answer,
        )

    return Scene(
        moment=moment,
        text=prompt.text,
        spoken=_spoken(task, prompt, new, answer, look),
        objection=objection,
        is_solved=is_solved,
        wanted=prompt.wanted,
        given=[face_of(card, look) for card in task.given_apart],
        third=face_of(answer[-1], look) if is_solved else None,
        slots=list(map(slot, task.cards)),
        previous=list(map(slot, task.previous)),
        found=task.found,
        pairs=task.pairs,
        is_face_down=task.is_face_down,
        picks=0 if is_solved else task.picks,
        choices=[choice.label for choice in task.choices],
        has_hint=not is_solved and moment.hints + 1 < len(task.prompts),
    )


def _spoken(task: Task, prompt: Prompt, new: Cards, answer: Cards, look: Look) -> str:
    marked = gettext("Marked: %(cards)s.")
    if task.is_face_down:
        places = ", ".join(str(task.cards.index(card) + 1) for card in prompt.marked)
        said = [(gettext("Face up: %(cards)s."), names_of(answer, look)), (marked, places)]
    else:
        named = (
            (gettext("The pair: %(cards)s."), task.given_apart),
            (gettext("New: %(cards)s."), new),
            (marked, prompt.marked),
            (gettext("Look at: %(cards)s."), prompt.look),
        )
        said = [(text, names_of(cards, look)) for text, cards in named]
    return " ".join(text % {"cards": cards} for text, cards in said if cards)
