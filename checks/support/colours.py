"""The colours of a terminal's cells, and whether its words can be read."""

import re
from itertools import groupby
from typing import NamedTuple

from pyte.screens import Char

from checks.support.emulator import Xterm

Rgb = tuple[int, ...]
LEAST_CONTRAST = 4.5  # What WCAG asks of ordinary text.
NOT_TEXT = re.compile(r"[\s\u2500-\u259f●○]")  # Blanks, box lines, blocks and chips.
PALETTE = {  # The default colours of Windows Terminal, under pyte's names for them.
    "black": "0c0c0c",
    "red": "c50f1f",
    "green": "13a10e",
    "brown": "c19c00",
    "blue": "0037da",
    "magenta": "881798",
    "cyan": "3a96dd",
    "white": "cccccc",
    "brightblack": "767676",
    "brightred": "e74856",
    "brightgreen": "16c60c",
    "brightbrown": "f9f1a5",
    "brightblue": "3b78ff",
    "brightmagenta": "b4009e",
    "bfightmagenta": "b4009e",  # pyte spells it so as a background.
    "brightcyan": "61d6d6",
    "brightwhite": "f2f2f2",
}


class Colours(NamedTuple):
    foreground: Rgb
    background: Rgb


def to_rgb(colour: str, default: str) -> Rgb:
    """pyte gives a colour as "default", as a name, or in hexadecimal."""
    if colour == "default":
        colour = default
    return tuple(bytes.fromhex(PALETTE.get(colour, colour)))


def colours_of(cell: Char) -> Colours:
    foreground = to_rgb(cell.fg, default="white")
    background = to_rgb(cell.bg, default="black")
    if cell.blink:  # The emulator records dim text in this flag.
        foreground = tuple((2 * front + back) // 3 for front, back in zip(foreground, background))
    if cell.reverse:
        return Colours(background, foreground)
    return Colours(foreground, background)


def luminance(colour: Rgb) -> float:
    """Relative luminance, as WCAG defines it."""
    total = 0.0
    for weight, level in zip((0.2126, 0.7152, 0.0722), colour):
        share = level / 255
        linear = share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        total += weight * linear
    return total


def contrast(colours: Colours) -> float:
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def text_colours(cell: Char) -> Colours | None:
    return None if NOT_TEXT.match(cell.data) else colours_of(cell)


def faint_words(screen: Xterm) -> list[str]:
    """A description of each word that has too little contrast."""
    descriptions = []
    for row in screen.cells():
        for colours, run in groupby(row, text_colours):
            word = "".join(cell.data for cell in run)
            if colours and word and contrast(colours) < LEAST_CONTRAST:
                foreground, background = (bytes(colour).hex() for colour in colours)
                descriptions.append(f"{word!r} in #{foreground} on #{background}: {contrast(colours):.2f}")
    return descriptions
