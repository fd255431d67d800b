"""The comparison lets a later version add, and catches whatever it takes away."""

import pytest

from tests.upgrade.comparing import losses
from tests.upgrade.interface import parameters


def call(function):
    return {"parameters": parameters(function)}


OLD_CALL = call(lambda player, mode=1, *, seed=0: None)
OLD_EXPORT = {"games.csv": "id,mode\r\n1,blitz\r\n"}


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ({"a": 1}, {"b": 2, "a": 1}),
        ({"figures": ["1", "0:09.48"]}, {"figures": ["0:09.48", "7", "1"]}),
        ({"required": ["deck", "seed"]}, {"required": ["deck"]}),
        (OLD_EXPORT, {"games.csv": "id,mode,occasion\r\n1,blitz,free\r\n"}),
        (OLD_CALL, call(lambda player, mode=1, day=None, *, deal=None, seed=0: None)),
        (OLD_CALL, call(lambda player=None, mode=1, seed=0, **more: None)),
    ],
)
def test_an_addition_is_no_loss(then, now):
    assert list(losses(then, now)) == []


@pytest.mark.parametrize(
    ("then", "now", "cause"),
    [
        ({"a": {"b": 1}}, {"a": {}}, "a / b: gone"),
        ({"result": {"ms": 1}}, {"result": None}, "became None"),
        (["ada", "Ben"], ["Ben", "ada"], "'ada' became 'Ben'"),
        (["ada"], ["ada", "banned"], "banned"),
        ({"figures": ["1", "1"]}, {"figures": ["1", "2"]}, "['1'] are not among"),
        ({"required": []}, {"required": ["occasion"]}, "occasion needs a default"),
        (OLD_EXPORT, {"games.csv": "occasion,id,mode\r\nfree,1,blitz\r\n"}, "became 'occasion'"),
        (OLD_EXPORT, {"games.csv": "id,mode\r\n"}, "became"),
        (OLD_CALL, call(lambda user, mode=1, *, seed=0: None), "player is gone"),
        (OLD_CALL, call(lambda player, day=None, mode=1, *, seed=0: None), "mode has moved"),
        (OLD_CALL, call(lambda player, *, mode=1, seed=0: None), "mode is passed in another way"),
        (OLD_CALL, call(lambda player, mode=2, *, seed=0: None), "mode has lost its default"),
        (OLD_CALL, call(lambda player, mode=1, *, seed=0, deal: None), "deal is new"),
    ],
)
def test_a_loss_is_named(then, now, cause):
    assert cause in "\n".join(losses(then, now))
