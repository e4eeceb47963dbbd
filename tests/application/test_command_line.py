"""Reading the command line, --help, and how the program ends."""

import contextlib
import errno
import io
import os
import re
import signal
import sys
import unittest
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import TWENTY, run, run_json, spawn


def printed_before_exit(*words):
    """What argparse prints for --help or --version, after which it exits."""
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        bj.main(list(words))
    return output.getvalue()


def commands():
    listing = printed_before_exit("--help").partition("commands, each")[2]
    return re.findall(r"(?m)^  (\w+)", listing)


class Flags(Case):
    def test_a_bad_command_line_gets_one_line_that_names_the_cause(self):
        cases = {
            "--decks 9": "--decks '9'",
            "--dec 2": "--dec",
            "--soft17 maybe": "stand, hit",
            "--soft17=--": "stand, hit",
            "--bankroll 4": "--bankroll",
            "--min-bet 50 --max-bet 10": "--max-bet",
            "--players Ann,ann": "taken",
            "--players Ann,": "empty",
            "--players Dealer": "Dealer",
            "--players A,B --bots 6": "seven seats",
            "--players Ann --tournament 5": "two seats",
            "--bots 7": "0 to 6",
            "--bots basic,wizard": "--bots",
            "--stack ZZ": "'ZZ'",
            "--stack AS,AS --decks 1": "AS",
            "--seed \x1b[2J": "--seed '?[2J'",
            "--save games/": "name of a file",
            "--frobnicate": "--frobnicate",
            "--decks": "expected one argument",
            "--count ko --plays classic": "Hi-Lo only",
            "--plays some": "no such file",
            "--wong 1000": "-999 to 999",
            "odds": "HAND",
            "players --rename Ann": "comma",
            "tour --players Ann,Bo": "one name",
            "daily --date tomorrow": "--date",
            "join --code abc": "--list",
            "join 127.0.0.1:1": "--code",
            "join 127.0.0.1:1 --code " + "k" * 41: "1 to 40",
            "host --listen 127.0.0.1 --port 65536": "65,535",
            "host --listen 127.0.0.1 --turn-seconds 86401": "86,400",
            "chart --csv --json": "--csv, not both",
            "chart --output a.csv --json": "--output, not both",
            "stats --no-json": "--no-json",
            "stats": "no saved game",
            "history --save nothing.json": "nothing.json",
        }
        for words, cause in cases.items():
            with self.subTest(words=words):
                self.assert_refused(run(*words.split()), cause)

    def test_a_refusal_is_in_the_language_of_the_flag(self):
        self.assert_refused(run("--decks", 9, "--lang", "es"), "Escribe un número entero de 1 a 8")

    def test_a_command_may_follow_its_flags(self):
        self.assertEqual(run("--table", "single", "chart"), run("chart", "--table", "single"))

    def test_a_player_may_have_the_name_of_a_command(self):
        self.assertEqual(run_json("--players", "chart")[-1]["player"], "chart")

    def test_rule_flags_override_a_preset_in_any_order_and_case(self):
        said = run("--plain", "--seed", 1, "--soft17", "HIT", "--no-das", "--table", "atlantic").out
        for words in ("8 decks", "hits soft 17", "No double after a split"):
            self.assertIn(words, said)

    def test_a_count_or_a_ramp_may_begin_with_a_minus(self):
        result = run("--json", "--count", "-1,1,1,1,1,1,0,0,0,-1", "--ramp", "-1:2")
        self.assertEqual((result.status, result.err), (0, ""))

    def test_tags_that_look_reversed_get_a_warning(self):
        result = run("--json", "--count", "1,-1,-1,-1,-1,-1,0,0,0,1")
        self.assertEqual(result.status, 0)
        self.assertRegex(result.err, "--count: .*signs were reversed")

    def test_another_count_does_not_take_the_remembered_bets(self):
        (self.home / "settings.json").write_text('{"format": 3, "ramp": "1:7", "wong": -1}')
        for flags, expected in {(): ["1:7", -1], ("--count", "ko"): ["", None]}.items():
            with self.subTest(flags=flags), mock.patch.object(bj, "Game") as game:
                run("--plain", *flags)
                settings = game.call_args.args[0].settings
                self.assertEqual([settings["ramp"], settings["wong"]], expected)

    def test_a_program_gets_english_whatever_is_remembered(self):
        (self.home / "settings.json").write_text('{"format": 3, "lang": "es"}')
        self.assertIn("Escribe", run("odds", "8,8", "T", "--decks", 9).err)
        self.assertIn("Give", run("odds", "8,8", "T", "--decks", 9, "--json").err)

    def test_a_saved_game_takes_only_flags_that_agree_with_it(self):
        began = ("--players", "Ann", "--decks", 2, "--seed", 3, "--stack", TWENTY)
        run_json("--save", self.save, *began, answers="5")
        self.assertEqual(run_json("--save", self.save, *began, "--table", "strip")[-1]["ask"], "move")
        for flags in ("--table strip", "--tournament 5", "--players Bo", "--min-bet 10", "--seed 4"):
            with self.subTest(flags=flags):
                self.assert_refused(run("--save", self.save, *flags.split()), f"{flags.split()[0]} differs")


class Hosting(Case):
    def table_to_host(self, *flags):
        """The line-up and the file that `host` asks for. No table is opened."""
        with mock.patch.object(bj, "Host", side_effect=bj.Refused("No.")) as host:
            run("host", "--listen", "127.0.0.1", *flags)
        return host.call_args.args[:2]

    def test_of_the_last_tables_seats_only_the_first_is_kept(self):
        run("--plain", "--players", "Ann,Bo", "--bots", 1)
        lineup, file = self.table_to_host()
        self.assertEqual([*lineup.names, *lineup.bots], ["Ann"])
        self.assertIsNotNone(file)

    def test_a_tournament_may_open_with_one_seat(self):
        lineup, _file = self.table_to_host("--players", "Cy", "--tournament", 5, "--seed", 1)
        self.assertEqual((lineup.names, lineup.kind, lineup.number), (["Cy"], "tournament", 5))

    def test_a_seeded_table_is_not_saved(self):
        self.assertIsNone(self.table_to_host("--seed", 1)[1])


class Help(Case):
    def test_the_flags_of_every_command(self):
        lines = []
        for command in commands():
            usage = printed_before_exit(command, "--help").partition("\n\n")[0]
            lines.append(f"{command}: " + " ".join(re.findall(r"\[(--[\w-]+)", usage)))
        self.assert_golden("application/flags", "\n".join(lines))

    def test_it_has_no_colour_codes_even_where_colour_is_forced(self):
        """Since Python 3.14, argparse colours its help by default."""
        with mock.patch.dict(os.environ, FORCE_COLOR="1", PYTHON_COLORS="1", NO_COLOR=""):
            text = printed_before_exit("--plain", "--ascii", "--help")
        self.assertIn("--decks", text)
        self.assertNotIn("\x1b", text)

    def test_it_fits_80_columns_in_any_window(self):
        with mock.patch.dict(os.environ, COLUMNS="200"):
            options = printed_before_exit("--help").partition("options:")[2]
        self.assertLessEqual(max(len(line) for line in options.splitlines()), 80)

    def test_chart_offers_only_a_file_as_its_strategy(self):
        text = printed_before_exit("chart", "--help")
        self.assertIn("--strategy FILE.csv", text)
        self.assertNotIn("hilo", text)

    def test_the_version(self):
        self.assertEqual(printed_before_exit("--version"), f"blackjack {bj.__version__}\n")


class Ending(Case):
    def run_into(self, error):
        with mock.patch.object(bj.Game, "gameplay", side_effect=error):
            return run("--json")

    def test_only_a_closed_pipe_and_ctrl_c_end_quietly(self):
        cases = [
            (BrokenPipeError(), 0, ""),
            (KeyboardInterrupt(), 130, ""),
            (OSError(errno.EINVAL, "Invalid argument"), 2, "blackjack: Invalid argument\n"),
            (OSError(errno.ENOSPC, "Full", "a.csv"), 2, "blackjack: a.csv: Full\n"),
            (
                KeyError("shoe"),
                1,
                "blackjack: Something went wrong (KeyError('shoe')). Saved games are safe.\n",
            ),
        ]
        for error, status, message in cases:
            with self.subTest(error=error):
                result = self.run_into(error)
                self.assertEqual((result.status, result.err), (status, message))

    def test_an_unmapped_error_is_not_taken_for_a_closed_pipe_on_windows(self):
        error = OSError(errno.EINVAL, "Invalid argument")
        with (
            mock.patch.multiple(bj, WINDOWS=True, prepare_streams=bj.ignore),
            mock.patch.object(bj, "_run_command", side_effect=error),
        ):
            self.assert_refused(run(), "Invalid argument")

    def test_a_real_closed_pipe_ends_quietly(self):
        with spawn("--json") as process:
            process.stdout.close()
            process.stdin.close()
            self.assertEqual(process.stderr.read(), "")
            self.assertEqual(process.wait(), 0)

    @unittest.skipIf(sys.platform == "win32", "Windows ends a process without a signal")
    def test_a_signal_ends_the_program_with_its_number(self):
        with spawn("--json") as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(), 128 + signal.SIGTERM)

    def test_under_nohup_an_ignored_signal_stays_ignored(self):
        with mock.patch.object(signal, "getsignal", return_value=signal.SIG_IGN):
            run("--json")
        signal.signal.assert_not_called()

    def test_trouble_with_a_file_is_told_before_the_error(self):
        (self.home / "settings.json").write_text("{")
        notice, error = run("stats").err.splitlines()
        self.assertIn("settings.json", notice)
        self.assertIn("no saved game", error)

    def test_a_double_clicked_window_waits_for_a_key_after_an_error(self):
        for would_vanish in (True, False):
            with (
                self.subTest(would_vanish=would_vanish),
                mock.patch.dict(sys.modules, msvcrt=mock.Mock()),
                mock.patch.object(sys, "platform", "win32"),
                mock.patch.object(bj, "console_closes_on_exit", return_value=would_vanish),
                mock.patch.object(bj, "_run_command", side_effect=bj.Refused("No.")),
            ):
                self.assertEqual("Press a key" in run().err, would_vanish)

    def test_the_exe_lets_its_workers_start(self):
        with (
            mock.patch.object(sys, "frozen", True, create=True),
            mock.patch("multiprocessing.freeze_support", side_effect=SystemExit),
            self.assertRaises(SystemExit),
        ):
            run("--json")
