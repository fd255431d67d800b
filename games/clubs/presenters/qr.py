import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(url: str, label: str) -> SafeString:
    """An `svg.qr-code` that fills its container's width. A screen reader says `label`."""
    # Any mask makes a valid code. Trying all eight would take seconds for a large sheet of cards.
    svg = segno.make_qr(url, mask=2).svg_inline(
        # Some cameras cannot read light on dark, so the code brings its own white ground.
        dark="#000",
        light="#fff",
        omitsize=True,
        svgclass="qr-code",
        lineclass=None,
        title=label,
    )
    # segno has escaped the label.
    return mark_safe(svg.replace("<svg", '<svg role="img" shape-rendering="crispEdges"', 1))  # noqa: S308
