"""Runs the game, and writes the CPU seconds of each frame to a file: python frame_timer.py FILE [FLAGS]

A frame's time is all that the drawing thread did since the frame before. Only curses is patched, so this
works with any version of the game.
"""

import curses
import sys
import time

import blackjack


def main(log_name: str, flags: list[str]) -> int:
    send_frame = curses.doupdate
    last_frame_ended = 0.0

    def send_timed_frame() -> None:
        nonlocal last_frame_ended
        send_frame()
        print(time.thread_time() - last_frame_ended, file=log, flush=True)
        last_frame_ended = time.thread_time()

    with open(log_name, "w") as log:
        curses.doupdate = send_timed_frame
        return blackjack.main(flags)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
