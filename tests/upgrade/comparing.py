"""Compares what a release showed with what is shown today, which may be more but never less."""

import csv
from collections import Counter


def losses(then, now, where=""):
    """A line for each fact that is gone or has changed."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from losses(value, now[key], f"{where} / {key}")
            else:
                yield f"{where} / {key}: gone"
    elif where.endswith("/ figures"):
        if missing := Counter(then) - Counter(now):
            yield f"{where}: {sorted(missing.elements())} are not among {now}"
    elif where.endswith("/ parameters"):
        yield from (f"{where}: {change}" for change in _broken_calls(then, now))
    elif where.endswith("/ required"):
        yield from (f"{where}: {name} needs a default" for name in now if name not in then)
    elif where.endswith(".csv"):
        old, new = (list(csv.reader(text.splitlines())) for text in (then, now))
        yield from losses(old, [row[: len(old[0])] for row in new], f"{where} / row")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{where} {index}")
    elif then != now:
        yield f"{where}: {then!r} became {now!r}"


def _broken_calls(then, now):
    """Why a call that suited the old parameters could fail, or mean something else."""
    current = {one["name"]: (position, one) for position, one in enumerate(now)}
    for old_position, old in enumerate(then):
        position, new = current.pop(old["name"], (None, None))
        if new is None:
            yield f"{old['name']} is gone"
            continue
        if new["kind"] not in {old["kind"], "POSITIONAL_OR_KEYWORD"}:
            yield f"{old['name']} is passed in another way"
        elif old["kind"].startswith("POSITIONAL") and position != old_position:
            yield f"{old['name']} has moved"
        if "default" in old and old["default"] != new.get("default"):
            yield f"{old['name']} has lost its default, {old['default']}"
    for _, new in current.values():
        if "default" not in new and not new["kind"].startswith("VAR"):
            yield f"{new['name']} is new and has no default"


def assert_nothing_lost(then, now):
    lost = list(losses(then, now))
    assert not lost, "\n".join(lost)
