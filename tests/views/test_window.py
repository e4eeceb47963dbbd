"""Whatever the window and the language, all that is needed is shown, and nothing that is hidden.

The fake terminal itself fails a test in which text overlaps or runs off the edge.
"""

import re
from random import Random

import blackjack as bj
from tests.support.case import sized, slow
from tests.support.program import SIXTEEN, TWENTY
from tests.support.terminal import DOWN, ENTER, ESC, F2, LEFT, TAB, UP, click, in_words, resize
from tests.support.views import LOW_CARDS, frame_text
from tests.views.scenes import FOUR_HANDS, SCENES, Look, SceneCase

LANGUAGES = tuple(bj.LANGUAGES)
AWKWARD_NAMES = ("Wolfeschlegelsteinha", "李雷" * 5, "Александра", "e\u0301" * 9, "F", "G")


def random_look(chance):
    """Most windows are small, for that is where things stop fitting."""
    width = chance.choice((40, chance.randint(41, 79), chance.randint(80, 130), chance.randint(131, 250)))
    height = chance.choice((12, chance.randint(13, 23), chance.randint(24, 70)))
    return Look(chance.choice(LANGUAGES), width, height)


class AnyWindow(SceneCase):
    @slow
    def test_every_scene_fits(self):
        chance = Random(1)
        names = sorted(SCENES) * 4
        for name in names:
            look = random_look(chance)
            colours = chance.choice((0, 256))
            with self.subTest(name, look=look, colours=colours):
                self.assertEqual(self.draw(SCENES[name], look._replace(colours=colours)).faults, [])

    def test_ascii_is_pure_in_every_scene(self):
        chance = Random(2)
        names = sorted(name for name, scene in SCENES.items() if scene.players.isascii())
        for name in sized(chance.sample(names, 3), names * 2):
            look = random_look(chance)
            with self.subTest(name, look=look):
                drawn = "".join(self.draw(SCENES[name], look._replace(colours=256), "--ascii").screens)
                self.assertEqual({sign for sign in drawn if not sign.isascii()}, set())

    def screens_of_many_sizes(self, keys, stack, lang, players="Ann"):
        """How the table looks after these keys, by the size of the window."""
        chance = Random(lang)
        sizes = [(40, 12), *(random_look(chance).size for _ in range(sized(1, 60)))]
        resizes = [resize(*size) for size in sizes]
        terminal = self.play([*keys, *resizes], stack, "--lang", lang, players=players)
        return zip(sizes, terminal.screens[-len(sizes) :])

    def assert_shows_numbers(self, screen, numbers):
        for number in numbers:
            self.assertRegex(screen, rf"(?<!\d){number}(?![\d♠♥♦♣])", f"\n{screen}")

    def test_a_full_table_shows_every_total_the_balance_and_the_moves(self):
        players = ",".join(("Ann", *AWKWARD_NAMES))
        stack = "TS TH TD TC KS KH KD 9C 2S 3S 4S 5S 6S 8S 9S 9D"
        for lang in LANGUAGES:
            for size, screen in self.screens_of_many_sizes(["g"], stack, lang, players):
                with self.subTest(lang=lang, size=size):
                    self.assert_shows_numbers(screen, (12, 13, 14, 15, 16, 18, 19, 995))
                    self.assertLessEqual(set("HSDR"), set(re.findall(r"\b([A-Z]) \w\w", screen)), screen)

    def test_four_split_hands_show_their_totals(self):
        stack = FOUR_HANDS.replace("QH", "7H")
        for lang in LANGUAGES:
            for size, screen in self.screens_of_many_sizes([ENTER, *"pppds"], stack, lang):
                with self.subTest(lang=lang, size=size):
                    self.assert_shows_numbers(screen, (20, 18, 15, 975))

    def test_a_bet_on_three_boxes_shows_the_balance_the_amount_and_the_way_to_place_it(self):
        for lang in LANGUAGES:
            for size, screen in self.screens_of_many_sizes([*"99\ta\tatt37"], TWENTY, lang):
                with self.subTest(lang=lang, size=size):
                    self.assert_shows_numbers(screen, (37, r"1\D?000"))
                    self.assertIn("Enter", screen)

    def test_a_window_that_is_too_small_asks_for_room_and_takes_no_keys(self):
        for size in ((39, 12), (40, 11)):
            with self.subTest(size=size):
                terminal = self.play([ENTER, resize(*size), "h", resize(80, 24)], LOW_CARDS)
                self.assertRegex(in_words(terminal.screens[2]), r"40\D+12")
                self.assertEqual(terminal.last, terminal.screens[1])

    def test_a_change_of_size_that_curses_does_not_report_is_noticed(self):
        def shrink_silently(terminal):
            terminal.size = (12, 40)
            raise terminal.error

        terminal = self.play([ENTER, (1, shrink_silently)], TWENTY)
        self.assertEqual(terminal.last, self.play([ENTER], TWENTY, size=(40, 12)).last)

    @slow
    def test_random_keys_and_sizes_leave_a_game_that_can_be_continued(self):
        keys = [*"hhssdprynabcegiklptvwxz15李\0", TAB, UP, DOWN, LEFT, F2, 0, *[ENTER] * 8]
        for seed in range(10):
            with self.subTest(seed=seed):
                chance = Random(seed)
                resizes = [resize(*random_look(chance).size) for _ in range(2)]
                script = chance.choices(keys + resizes, k=200)
                self.play(script, TWENTY, "--bots", 1, "--bankroll", 100_000, players="Ann,Bo")
                self.assertIn("ask", self.open_question())


class HiddenCards(SceneCase):
    """Two games that differ only in the hole card must look the same until it is turned."""

    def test_no_frame_of_the_deal_gives_away_the_hole_card(self):
        for colours in sized((256,), (0, 256)):
            with self.subTest(colours=colours):
                low, high = (
                    self.play([ENTER], f"5S 9H 6D {hole}", "--speed", "fast", colours=colours)
                    for hole in ("2C", "QD")
                )
                self.assertGreater(len(low.frames), 10)
                self.assertTrue(list(map(low.coloured, low.frames)) == list(map(high.coloured, high.frames)))

    def test_neither_does_the_count_the_coach_or_any_page(self):
        keys = [ENTER, *"kcc", ESC, "b", ESC, "l", ESC, "i", ESC, resize(40, 12), resize(120, 30), "q"]
        low, high = (self.play(keys, f"5S 9H 6D {hole}", "--advice", "shoe") for hole in ("2C", "QD"))
        self.assertEqual(low.screens, high.screens)

    def test_a_dealers_blackjack_does_not_show_while_insurance_is_on_offer(self):
        low, high = (self.play([ENTER, *"kc"], f"TS AH 9D {hole}") for hole in ("2C", "QD"))
        self.assertEqual(low.screens, high.screens)

    def test_plain_mode_does_not_give_it_away(self):
        answers = "5 table dealer count coach history statistics"
        low, high = (self.talk(answers, f"TS AH 9D {hole}") for hole in ("2C", "QD"))
        self.assertEqual(low, high)


class Motion(SceneCase):
    def seconds_of_motion(self, keys, stack, *flags, speed="normal"):
        """By the terminal's clock, from the last of these keys until the game waits for another."""
        times = []

        def note_the_time(terminal):
            times.append(terminal.now - 1)  # The terminal's player takes a second over each key.

        def press_last(terminal):
            times.append(terminal.now)
            return keys[-1]

        self.play([*keys[:-1], press_last, note_the_time], stack, "--speed", speed, *flags)
        return times[1] - times[0]

    def test_the_deal_takes_about_a_second_however_many_are_seated(self):
        for bots in sized((2,), (0, 2, 6)):
            with self.subTest(bots=bots):
                seconds = self.seconds_of_motion([ENTER], "5S 5H 5D 5C 6S 6H 6D 6C 4S 4H", "--bots", bots)
                self.assertAlmostEqual(seconds, 1.5, delta=0.6)

    def test_any_key_or_a_click_skips_the_motion_and_does_nothing_else(self):
        whole = self.play([ENTER], SIXTEEN, "--speed", "fast")
        for key in sized(("h", click("Ann")), ("x", "h", " ", ESC, DOWN, click("Ann"))):
            with self.subTest(key=key):
                skipped = self.play([ENTER, (0.05, key)], SIXTEEN, "--speed", "fast")
                self.assertLess(len(skipped.frames), len(whole.frames) / 2)
                self.assertEqual(skipped.last, whole.last)

    @slow
    def test_a_rare_wins_celebration_names_it_and_leaves_nothing_behind(self):
        keys = [TAB, TAB, TAB, "1", ENTER, "s"]
        for size in ((40, 12), (80, 24), (120, 30)):
            with self.subTest(size=size):
                moving = self.play(keys, "QH 9S QH 8C", "--speed", "fast", size=size)
                still = self.play(keys, "QH 9S QH 8C", size=size)
                self.assertIn(
                    "queensofhearts", "".join(map(frame_text, moving.frames)).lower().replace(" ", "")
                )
                self.assertEqual(moving.last, still.last)
