"""The colours that reach the terminal, whether it has none, 8, 16, 256 or 16 million."""

import os
from collections import Counter
from itertools import product
from random import Random

import blackjack as bj
from tests.support.case import sized
from tests.support.terminal import ENTER, ESC, F1, TAB, Terminal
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


def rgb(number, colours, palette=XTERM):
    """A colour of a terminal that has so many, as red, green and blue."""
    if colours == DIRECT and number >= 8:
        return tuple(number.to_bytes(3, "big"))
    basic = [tuple(bytes.fromhex(word)) for word in palette.split()]
    return (basic + CUBE + GREYS)[number]


def writes_in_colour(terminal, palette=XTERM):
    """Each text that was drawn in any frame, with its ink and its paper."""
    writes = {(text, pair) for frame in terminal.frames for _y, _x, text, pair in terminal.coloured(frame)}
    return [(text, *(rgb(number, terminal.COLORS, palette) for number in pair)) for text, pair in writes]


def looks_of(terminal, sign):
    return frozenset((ink, paper) for text, ink, paper in writes_in_colour(terminal) if sign in text)


def hues_of(terminal, sign):
    return {hue(ink) for ink, _paper in looks_of(terminal, sign)}


def felt_of(terminal):
    """The colour behind most of the last screen."""
    cells = Counter()
    for _y, _x, text, (_ink, paper) in terminal.coloured(terminal.writes):
        cells[paper] += len(text)
    return rgb(max(cells, key=cells.get), terminal.COLORS)


class Colours(TableCase):
    def shown_in(self, colours, keys=(ENTER, "s"), **settings):
        return self.play(keys, ALL_SUITS, settings=settings, colours=colours)

    def test_hearts_and_diamonds_are_red_the_others_black_and_the_felt_green(self):
        for colours in (8, 16, 256, DIRECT):
            with self.subTest(colours=colours):
                terminal = self.shown_in(colours)
                hues = [hues_of(terminal, suit) for suit in "♠♥♦♣"]
                self.assertEqual(hues, [{"grey"}, {"red"}, {"red"}, {"grey"}])
                self.assertEqual(hue(felt_of(terminal)), "green")

    def test_a_direct_colour_terminal_looks_like_one_of_256_colours(self):
        def levels(terminal):
            pairs = (write.attribute for write in terminal.coloured(terminal.writes))
            return [level for pair in pairs for number in pair for level in rgb(number, terminal.COLORS)]

        usual = levels(self.shown_in(256))
        direct = levels(self.shown_in(DIRECT))
        self.assertLessEqual(max(abs(one - other) for one, other in zip(usual, direct, strict=True)), 1)

    def test_a_four_colour_deck_has_blue_diamonds_and_green_clubs(self):
        terminal = self.shown_in(256, four_colours=True)
        hues = [hues_of(terminal, suit) for suit in "♠♥♦♣"]
        self.assertEqual(hues, [{"grey"}, {"red"}, {"blue"}, {"green"}])

    def test_its_suits_can_be_told_apart_in_8_colours_too(self):
        terminal = self.shown_in(8, four_colours=True)
        self.assertEqual(len({looks_of(terminal, suit) for suit in "♠♥♦♣"}), 4)

    def test_high_contrast_has_a_black_felt(self):
        self.assertEqual(felt_of(self.shown_in(256, theme="contrast")), (0, 0, 0))

    def faint_words(self, terminal):
        """A word for each pair of colours that is hard to read."""
        faint = {}
        for palette in (XTERM, WINDOWS_TERMINAL):
            for text, ink, paper in writes_in_colour(terminal, palette):
                # WCAG asks 4.5 of text and 3 of pictures. Red suits and chips are pictures in 8 colours.
                least = 3 if hue(ink) == "red" and terminal.COLORS == 8 else 4.5
                if text.strip(" ▄█░│─┌┐└┘") and contrast(ink, paper) < least:
                    faint[ink, paper] = text.strip()
        return faint

    def test_every_word_can_be_read(self):
        keys = ["1", ENTER, TAB, "e", *"25", ENTER, "c", "b", ESC, "s", "m", ESC, F1]
        looks = ({}, {"theme": "contrast", "four_colours": True})
        for colours, settings in product((8, 16, 256), sized(looks[:1], looks)):
            with self.subTest(colours=colours, settings=settings):
                self.assertEqual(self.faint_words(self.shown_in(colours, keys, **settings)), {})

    def test_what_is_written_on_the_felt_can_be_read_on_every_felt(self):
        felts = {bj.FELT, *bj.FELTS.values(), *(stop.felt for stop in bj.STOPS)}
        inks = {style.ink for style in bj.STYLES.values() if style.paper == bj.CLEAR}
        faint = [pair for pair in product(inks, felts) if contrast(*(rgb(n, 256) for n in pair)) < 4.5]
        self.assertEqual(faint, [])

    def test_bold_is_not_used_where_it_would_change_the_colour(self):
        for colours in (8, 16, 256):
            with self.subTest(colours=colours):
                writes = self.shown_in(colours).writes
                self.assertFalse(any(write.attribute & Terminal.A_BOLD for write in writes))

    def test_no_color_turns_colour_off(self):
        os.environ["NO_COLOR"] = "1"
        self.assertEqual(self.shown_in(256).pairs, {})


class ColourPairs(TableCase):
    def test_every_picture_has_its_own_colours_however_many_were_shown_before_it(self):
        portraits = [art for moods in bj.RIVAL_PORTRAITS.values() for art in moods.values()]
        pictures = [*bj.PLACE_PICTURES.values(), *bj.MENU_PICTURES.values(), *portraits]
        felts = [stop.felt for stop in bj.STOPS]
        chance = Random(1)
        terminal = Terminal(width=100, height=12, colours=256)
        self.enter(terminal.patched())
        view = terminal.open(bj.Settings())
        pairs_seen = set()

        def draw():
            view.canvas.fill(view.canvas.area, chance.choice(felts))
            for x in (0, 33, 66):
                view.canvas.paste(0, x, bj.sprite_of(chance.choice(pictures)))

        for _ in range(sized(40, 1000)):
            view.frame(draw)
            pairs_seen.update(terminal.pairs.values())
            shown = [
                (paper, paper if character == " " else ink)
                for _y, _x, text, (ink, paper) in terminal.coloured(terminal.writes)
                for character in text
            ]
            self.assertTrue(shown == [cell.pixels for row in view.canvas.rows for cell in row])
        self.assertGreater(len(pairs_seen), 255, "The pairs never had to be given out afresh.")
