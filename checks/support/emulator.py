"""Turns what a program sends to a terminal into cells. It needs pyte."""

from typing import Any

import pyte

ALTERNATE_SCREEN = 1049
# The codes of Select Graphic Rendition that need more than pyte does with them.
DIM = 2
BLINK = 5
NORMAL_INTENSITY = 22
NO_BLINK = 25
EXTENDED_COLOURS = (38, 48)  # These are followed by 5 and an index, or by 2 and red, green and blue.


def click_report(column: int, row: int, in_decimal: bool) -> bytes:
    """What a terminal sends when the left button is pressed and released on a cell, counted from 0."""
    x, y = column + 1, row + 1
    if in_decimal:
        return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m".encode()
    place = bytes([32 + x, 32 + y])
    return b"\x1b[M " + place + b"\x1b[M#" + place


def dim_as_blink(codes: tuple[int, ...]) -> list[int]:
    """pyte doesn't record dim text. The game never blinks, so that flag is used for it."""
    remaining = list(codes)
    translated = []
    while remaining:
        code = remaining.pop(0)
        if code in EXTENDED_COLOURS:
            length = 2 if remaining[:1] == [5] else 4
            translated += [code, *remaining[:length]]
            del remaining[:length]
        elif code == DIM:
            translated.append(BLINK)
        elif code == NORMAL_INTENSITY:
            translated += [NORMAL_INTENSITY, NO_BLINK]
        else:
            translated.append(code)
    return translated


class Xterm(pyte.Screen):
    """What curses uses of an xterm and pyte lacks: repeating, scrolling, and blanks in the paper's colour."""

    last_character = " "

    def text(self) -> str:
        lines = []
        for y in range(self.lines):
            row = self.buffer[y]
            lines.append("".join(row[x].data for x in range(self.columns)).rstrip(" "))
        return "\n".join(lines)

    def cells(self) -> list[list[pyte.screens.Char]]:
        return [[self.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)]

    def find(self, text: str) -> tuple[int, int]:
        """The column and row, from 0, of the lowest place where a text begins."""
        for y, row in reversed(list(enumerate(self.cells()))):
            characters = [cell.data for cell in row]
            for x in range(self.columns):
                if characters[x] and "".join(characters[x:]).startswith(text):
                    return x, y
        raise LookupError(f"{text!r} is not on the screen")

    def has_mode(self, number: int) -> bool:
        """Whether a private mode is on, such as 1049 for the alternate screen."""
        return number << 5 in self.mode  # pyte shifts private modes, to keep them apart from the others.

    def set_mode(self, *modes: int, **named: Any) -> None:
        if named.get("private") and ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)
        super().set_mode(*modes, **named)

    def reset_mode(self, *modes: int, **named: Any) -> None:
        if named.get("private") and ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)
            self.cursor_position()
        super().reset_mode(*modes, **named)

    def select_graphic_rendition(self, *codes: int, private: bool = False) -> None:
        if not private:
            super().select_graphic_rendition(*dim_as_blink(codes))

    def report_device_status(self, *_: Any, **named: Any) -> None:
        """This terminal answers no questions."""

    def draw(self, data: str) -> None:
        super().draw(data)
        self.last_character = data[-1:]

    def repeat(self, count: int = 1) -> None:
        self.draw(self.last_character * count)

    def blank_cells(self, y: int, columns: range) -> None:
        blank = self.cursor.attrs._replace(data=" ")
        self.buffer[y].update(dict.fromkeys(columns, blank))

    def blank_rows(self, rows: range) -> None:
        for y in rows:
            self.blank_cells(y, range(self.columns))

    def erase_in_display(self, how: int = 0, *rest: Any, **named: Any) -> None:
        super().erase_in_display(how, *rest, **named)
        if how == 0:
            self.blank_rows(range(self.cursor.y + 1, self.lines))
        elif how == 2:
            self.blank_rows(range(self.lines))

    def scroll(self, up: int, top: int | None = None) -> None:
        first, last = self.margins or (0, self.lines - 1)
        rows = range(first if top is None else top, last + 1)
        before = {y: dict(self.buffer[y]) for y in rows}
        self.blank_rows(rows)
        for y in rows:
            self.buffer[y].update(before.get(y + up, {}))

    def scroll_up(self, count: int = 1) -> None:
        self.scroll(count or 1)

    def scroll_down(self, count: int = 1) -> None:
        self.scroll(-(count or 1))

    def delete_lines(self, count: int = 1) -> None:
        self.scroll(count or 1, self.cursor.y)

    def insert_lines(self, count: int = 1) -> None:
        self.scroll(-(count or 1), self.cursor.y)

    def delete_characters(self, count: int = 1) -> None:
        super().delete_characters(count)
        self.blank_cells(self.cursor.y, range(self.columns - (count or 1), self.columns))

    def insert_characters(self, count: int = 1) -> None:
        super().insert_characters(count)
        self.blank_cells(self.cursor.y, range(self.cursor.x, self.cursor.x + (count or 1)))


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | set(csi.values())
