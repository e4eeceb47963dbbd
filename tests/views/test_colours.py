"""The colours that reach the terminal, whether it has none, 8, 16, 256 or 16 million."""

import os
from itertools import product
from unittest import mock

import blackjack as bj
from tests.support import terminal as fake
from tests.support.terminal import ENTER
from tests.support.views import TableCase

DIRECT = 2**24
ALL_SUITS = "TS 9H 7D 8C"

# The first sixteen colours, which each terminal chooses for itself.
XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
WINDOWS_TERMINAL = (
    "0c0c0c c50f1f 13a10e c19c00 0037da 881798 3a96dd cccccc "
    "767676 e74856 16c60c f9f1a5 3b78ff b4009e 61d6d6 f2f2f2"
)
CUBE = list(product((0, 95, 135, 175, 215, 255), repeat=3))
GREYS = [(level, level, level) for level in range(8, 248, 10)]


def hue(colour):
    """Red, green or blue where one of them clearly leads, and otherwise grey."""
    second, first = sorted(colour)[1:]
    return ("red", "green", "blue")[colour.index(first)] if first - second > 60 else "grey"


def luminance(colour):
    shares = (level / 255 for level in colour)
    linear = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return sum(weight * light for weight, light in zip((0.2126, 0.7152, 0.0722), linear))


def contrast(ink, paper):
    """The ratio that WCAG 2 defines."""
    dark, light = sorted(map(luminance, (ink, paper)))
    return (light + 0.05) / (dark + 0.05)


class ColourTerminal(fake.Terminal):
    """A terminal that notes each character drawn, with its attribute."""

    COLORS = 256
    COLOR_BLACK, COLOR_RED, COLOR_GREEN, COLOR_YELLOW = range(4)
    COLOR_BLUE, COLOR_MAGENTA, COLOR_CYAN, COLOR_WHITE = range(4, 8)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.pairs = {}
        self.drawn = set()
        self.background = 0

    def has_colors(self):
        return True

    def start_color(self):
        pass

    def use_default_colors(self):
        pass

    def init_pair(self, number, ink, paper):
        assert number > 0, "Curses keeps pair 0 for itself."
        assert max(ink, paper) < self.COLORS, "The terminal has no such colour."
        self.pairs[number] = (ink, paper)

    def color_pair(self, number):
        return number << 8

    def bkgd(self, _character, attribute):
        self.background = attribute

    def rgb(self, number, palette):
        if self.COLORS == DIRECT and number >= 8:
            return tuple(number.to_bytes(3, "big"))
        basic = [tuple(bytes.fromhex(word)) for word in palette.split()]
        return (basic + CUBE + GREYS)[number]

    def colours_of(self, attribute, palette=XTERM):
        """The ink and the paper, each as red, green and blue."""
        return tuple(self.rgb(number, palette) for number in self.pairs[attribute >> 8])

    def looks_of(self, sign):
        return {self.colours_of(attribute) for drawn, attribute in self.drawn if drawn == sign}

    def hues_of(self, sign):
        return {hue(ink) for ink, _paper in self.looks_of(sign)}


class Colours(TableCase):
    def setUp(self):
        super().setUp()
        addstr = fake.Window.addstr

        def note_and_add(window, y, x, text, attribute):
            window.root.drawn.update((character, attribute) for character in text)
            addstr(window, y, x, text, attribute)

        self.enter(mock.patch.object(fake.Window, "addstr", note_and_add))
        self.enter(mock.patch.object(fake, "Terminal", ColourTerminal))

    def shown_in(self, colours, keys=(ENTER, "s"), **settings):
        self.enter(mock.patch.object(ColourTerminal, "COLORS", colours))
        return self.play(keys, ALL_SUITS, settings=settings)

    def test_hearts_and_diamonds_are_red_the_others_black_and_the_felt_green(self):
        for colours in (8, 16, 256, DIRECT):
            terminal = self.shown_in(colours)
            for suit, wanted in {"♥": "red", "♦": "red", "♠": "grey", "♣": "grey"}.items():
                with self.subTest(colours=colours, suit=suit):
                    self.assertEqual(terminal.hues_of(suit), {wanted})
            with self.subTest(colours=colours):
                _ink, paper = terminal.colours_of(terminal.background)
                self.assertEqual(hue(paper), "green")

    def test_a_direct_colour_terminal_looks_like_one_of_256_colours(self):
        def levels(terminal):
            attributes = sorted({attribute for _character, attribute in terminal.drawn})
            return [level for each in attributes for colour in terminal.colours_of(each) for level in colour]

        usual = levels(self.shown_in(256))
        direct = levels(self.shown_in(DIRECT))
        self.assertLessEqual(max(abs(one - other) for one, other in zip(usual, direct, strict=True)), 1)

    def test_a_four_colour_deck_has_blue_diamonds_and_green_clubs(self):
        terminal = self.shown_in(256, four_colours=True)
        self.assertEqual(
            [terminal.hues_of(suit) for suit in "♠♥♦♣"], [{"grey"}, {"red"}, {"blue"}, {"green"}]
        )

    def test_its_suits_can_be_told_apart_in_8_colours_too(self):
        terminal = self.shown_in(8, four_colours=True)
        self.assertEqual(len({frozenset(terminal.looks_of(suit)) for suit in "♠♥♦♣"}), 4)

    def test_high_contrast_has_a_black_felt(self):
        terminal = self.shown_in(256, theme="contrast")
        self.assertEqual(terminal.colours_of(terminal.background), ((255, 255, 255), (0, 0, 0)))

    def test_every_pair_of_colours_can_be_read(self):
        for colours, theme, four_colours in product((8, 16, 256), ("felt", "contrast"), (False, True)):
            terminal = self.shown_in(colours, keys=(), theme=theme, four_colours=four_colours)
            for number, palette in product(terminal.pairs, (XTERM, WINDOWS_TERMINAL)):
                ink, paper = terminal.colours_of(number << 8, palette)
                # WCAG asks 4.5 of text and 3 of pictures. Red suits and chips are pictures in 8 colours.
                least = 3 if hue(ink) == "red" and colours == 8 else 4.5
                with self.subTest(colours=colours, theme=theme, ink=ink, paper=paper):
                    self.assertGreaterEqual(contrast(ink, paper), least)

    def test_bold_is_not_used_where_it_would_change_the_colour(self):
        for colours in (8, 16, 256) if bj.WINDOWS else (8, 16):
            with self.subTest(colours=colours):
                terminal = self.shown_in(colours)
                self.assertFalse(any(attribute & terminal.A_BOLD for _, attribute in terminal.drawn))

    def test_no_color_turns_colour_off(self):
        os.environ["NO_COLOR"] = "1"
        self.assertEqual(self.shown_in(256).pairs, {})
