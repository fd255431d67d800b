"""The events that assistive tools send for one press, as pairs of a type and its `detail`."""

_MOUSE = [("mousedown", 1), ("mouseup", 1)]
_POINTER = [("pointerdown", 0), ("mousedown", 0), ("pointerup", 0), ("mouseup", 0)]

ASSISTIVE_PRESSES = {
    "a click alone": [("click", 0)],
    "a mouse with no pointer": [*_MOUSE, ("click", 1)],
    "a mouse with no pointer or count": [*_MOUSE, ("click", 0)],
    "a pointer": [*_POINTER, ("click", 1)],
    "a pointer with no count": [*_POINTER, ("click", 0)],
}

SEND_EVENTS = """(card, events) => {
  for (const [type, detail] of events) {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    const options = { bubbles: true, cancelable: true, detail, pointerType: "mouse" };
    card.dispatchEvent(new Kind(type, options));
  }
}"""
