"""What the browser really drew."""

from base64 import b64encode

_DECODE = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  return [image.width, Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("")];
}"""

WHITE = (255, 255, 255)


def rgb(colour):
    return tuple(bytes.fromhex(colour[1:]))


def grey(pixel):
    red, green, blue = pixel
    return 0.299 * red + 0.587 * green + 0.114 * blue


class Picture:
    """A screenshot of the viewport, on a page with one device pixel to each CSS pixel."""

    def __init__(self, page):
        png = b64encode(page.screenshot(animations="disabled")).decode()
        self._width, digits = page.evaluate(_DECODE, png)
        self._bytes = bytes.fromhex(digits)

    def at(self, x, y):
        start = 4 * (int(y) * self._width + int(x))
        return tuple(self._bytes[start : start + 3])

    def within(self, box):
        columns = range(round(box["left"]), round(box["right"]))
        rows = range(round(box["top"]), round(box["bottom"]))
        return [self.at(x, y) for y in rows for x in columns]

    def across(self, box, share):
        """The pixels along the middle `share` of the box's longer axis."""
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        reach = round(max(box["width"], box["height"]) * share / 2)
        steps = range(-reach, reach + 1)
        if box["width"] > box["height"]:
            return [self.at(x + step, y) for step in steps]
        return [self.at(x, y + step) for step in steps]
