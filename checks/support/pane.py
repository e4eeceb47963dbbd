"""Look at a live tmux pane as a picture, or click in it.

  python -m checks.support.pane -L SERVER look screen.png
  python -m checks.support.pane -L SERVER click 40 12      a column and a row, counted from 0
  python -m checks.support.pane -L SERVER click-on Stand   the lowest place where a text is shown

A cell is 10 pixels wide and 20 high, so the pixel (x, y) of a picture is in column x // 10 and row y // 20.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from checks.support.emulator import Stream, Xterm, click_report
from checks.support.painter import paint


class Pane:
    def __init__(self, server: str, target: str | None) -> None:
        self.server = server
        self.target = ["-t", target] if target else []

    def tmux(self, command: str, *words: str) -> bytes:
        return subprocess.check_output(["tmux", "-u", "-L", self.server, command, *self.target, *words])

    def number(self, variable: str) -> int:
        return int(self.tmux("display-message", "-p", f"#{{{variable}}}"))

    def capture(self) -> Xterm:
        screen = Xterm(self.number("pane_width"), self.number("pane_height"))
        stream = Stream(screen)
        lines = self.tmux("capture-pane", "-p", "-e", "-N").split(b"\n")
        for row, line in enumerate(lines[: screen.lines], 1):
            screen.cursor_position(row, 1)
            stream.feed(line)
        return screen

    def click(self, column: int, row: int) -> None:
        if not self.number("mouse_any_flag"):
            raise LookupError("the program in the pane has not asked for the mouse")
        if not (0 <= column < self.number("pane_width") and 0 <= row < self.number("pane_height")):
            raise LookupError("that cell is outside the pane")
        report = click_report(column, row, in_decimal=bool(self.number("mouse_sgr_flag")))
        self.tmux("send-keys", "-H", *report.hex(" ").split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-L", dest="server", required=True, help="the server's name, as tmux takes it")
    parser.add_argument("-t", dest="target", help="the session or pane, as tmux takes it")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("look").add_argument("picture", type=Path)
    commands.add_parser("click-on").add_argument("text")
    click = commands.add_parser("click")
    click.add_argument("column", type=int)
    click.add_argument("row", type=int)
    flags = parser.parse_args()

    pane = Pane(flags.server, flags.target)
    try:
        if flags.command == "look":
            paint(pane.capture()).save(flags.picture)
        elif flags.command == "click":
            pane.click(flags.column, flags.row)
        else:
            pane.click(*pane.capture().find(flags.text))
    except (LookupError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
