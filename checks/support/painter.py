"""Paints a terminal's cells as a picture, and lays pictures out on contact sheets.

It needs Pillow and the font DejaVu Sans Mono. A font's blocks and lines would not join, so they are drawn.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

from checks.support.colours import colours_of
from checks.support.emulator import Xterm

WIDTH = 10  # Of a cell, in pixels.
HEIGHT = 20
MIDDLE_X = WIDTH // 2
MIDDLE_Y = HEIGHT // 2
FONT_SIZE = 16
BASELINE = 15
SOLID = 255  # In a mask, where 0 is the background.

SHADES = {"░": 64, "▒": 128, "▓": 192, "█": SOLID}
BLOCKS = {  # The left, top, right and bottom of what each fills.
    "▀": (0, 0, WIDTH, MIDDLE_Y),
    "▄": (0, MIDDLE_Y, WIDTH, HEIGHT),
    "▌": (0, 0, MIDDLE_X, HEIGHT),
    "▐": (MIDDLE_X, 0, WIDTH, HEIGHT),
}
STRAIGHT_LINES = "─│┌┐└┘├┤┬┴┼━┃┏┓┗┛═║╔╗╚╝"

SHEET_WIDTH = 2500  # Pixels. It holds two pictures of 120x30 side by side.
SHEET_HEIGHT = 1950
GAP = 28


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)


def draw_box_lines(mask: Image.Image, character: str) -> None:
    """Draw from the middle of the cell to each side that the character's Unicode name mentions."""
    name = unicodedata.name(character).replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN")
    words = name.split()

    def stroke(reach: int, level: int) -> None:
        left, right = MIDDLE_X - reach, MIDDLE_X + reach + 1
        top, bottom = MIDDLE_Y - reach, MIDDLE_Y + reach + 1
        arms = {
            "LEFT": (0, top, right, bottom),
            "RIGHT": (left, top, WIDTH, bottom),
            "UP": (left, 0, right, bottom),
            "DOWN": (left, top, right, HEIGHT),
        }
        for side, box in arms.items():
            if side in words:
                mask.paste(level, box)

    stroke(reach=0 if "LIGHT" in words else 1, level=SOLID)
    if "DOUBLE" in words:
        stroke(reach=0, level=0)


@cache
def character_mask(character: str, bold: bool) -> Image.Image:
    """How much of the foreground each pixel of a cell gets."""
    mask = Image.new("L", (WIDTH, HEIGHT))
    if character in SHADES:
        mask.paste(SHADES[character], (0, 0, WIDTH, HEIGHT))
    elif character in BLOCKS:
        mask.paste(SOLID, BLOCKS[character])
    elif character and character in STRAIGHT_LINES:
        draw_box_lines(mask, character)
    else:
        ImageDraw.Draw(mask).text((0, BASELINE), character, SOLID, font(bold), anchor="ls")
    return mask


@cache
def paint_cell(cell: Char) -> Image.Image:
    foreground, background = colours_of(cell)
    picture = Image.new("RGB", (WIDTH, HEIGHT), background)
    picture.paste(foreground, mask=character_mask(cell.data, cell.bold))
    if cell.underscore:
        picture.paste(foreground, (0, BASELINE + 2, WIDTH, BASELINE + 3))
    return picture


def paint(screen: Xterm) -> Image.Image:
    picture = Image.new("RGB", (WIDTH * screen.columns, HEIGHT * screen.lines))
    for y, row in enumerate(screen.cells()):
        for x, cell in enumerate(row):
            picture.paste(paint_cell(cell), (WIDTH * x, HEIGHT * y))
    return picture


def write_sheets(paths: Sequence[Path], folder: Path) -> list[Path]:
    """Put pictures on as many sheets as they need, in rows and each under its name."""
    sheets = [Image.new("RGB", (SHEET_WIDTH, SHEET_HEIGHT))]
    x = y = row_height = 0
    for path in paths:
        with Image.open(path) as picture:
            if x and x + picture.width > SHEET_WIDTH:
                x = 0
                y += row_height
                row_height = 0
            if y and y + GAP + picture.height > SHEET_HEIGHT:
                sheets.append(Image.new("RGB", (SHEET_WIDTH, SHEET_HEIGHT)))
                x = y = row_height = 0
            sheets[-1].paste("white", (x, y + 4, x + picture.width, y + GAP))
            ImageDraw.Draw(sheets[-1]).text((x + 4, y + 7), path.stem, "black", font(bold=True))
            sheets[-1].paste(picture, (x, y + GAP))
            x += picture.width + GAP
            row_height = max(row_height, picture.height + GAP)
    written = []
    for number, sheet in enumerate(sheets, 1):
        written.append(folder / f"sheet-{number:02}.png")
        sheet.crop(sheet.getbbox()).save(written[-1], compress_level=3)
    return written
