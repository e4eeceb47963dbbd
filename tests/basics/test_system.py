"""The operating system and the terminal. Windows and macOS are stood in for, so these run anywhere."""

import ctypes
import errno
import io
import os
import subprocess
import sys
import uuid
import wave
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import run, spawn

# Case replaces these, so that no other test depends on the machine.
can_write = bj.can_write
fresh_seed = bj.fresh_seed
screen_reader_running = bj.screen_reader_running


class FakeTty(io.StringIO):
    def isatty(self):
        return True


class SystemCase(Case):
    def pretend(self, platform, **libraries):
        """Act as that platform. Each keyword is a stand-in for the Windows library of that name."""
        self.enter(mock.patch.object(sys, "platform", platform))
        self.enter(mock.patch.multiple(bj, WINDOWS=platform == "win32", win32=libraries.__getitem__))

    def set_environment(self, **variables):
        """Set variables for the rest of the test. An empty one is removed."""
        for name, value in variables.items():
            os.environ[name] = str(value)
            if not value:
                del os.environ[name]

    def use_stdout(self, stream):
        return self.enter(mock.patch.object(sys, "stdout", stream))


class Environment(SystemCase):
    def test_fresh_seeds_differ_and_are_too_long_to_guess(self):
        seeds = {fresh_seed() for _ in range(20)}
        self.assertEqual(len(seeds), 20)
        self.assertGreater(max(seeds), 2**120)

    def test_the_language_is_the_first_known_one_of_the_first_variable_that_is_set(self):
        self.pretend("linux")
        cases = [
            ({}, "en"),
            ({"LANG": "es_MX.UTF-8"}, "es"),
            ({"LANG": "es_MX", "LC_MESSAGES": "ru_RU"}, "ru"),
            ({"LANG": "es_MX", "LC_ALL": "de_DE"}, "en"),
            ({"LC_ALL": "es_MX", "LANGUAGE": "de:ru:es"}, "ru"),
        ]
        for variables, language in cases:
            with self.subTest(variables), mock.patch.dict(os.environ, variables, clear=True):
                self.assertEqual(bj.system_language(), language)

    def test_on_windows_the_language_is_the_desktops(self):
        self.pretend("win32", kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0419))
        with mock.patch.dict(os.environ, clear=True):
            self.assertEqual(bj.system_language(), "ru")

    def test_the_home_folder_is_where_each_system_keeps_a_programs_data(self):
        self.set_environment(BLACKJACK_HOME="", HOME=self.home, USERPROFILE=self.home)
        cases = [
            ("linux", {"XDG_DATA_HOME": ""}, ".local/share/blackjack"),
            ("linux", {"XDG_DATA_HOME": self.home / "data"}, "data/blackjack"),
            ("darwin", {}, "Library/Application Support/blackjack"),
            ("win32", {"APPDATA": self.home / "Roaming"}, "Roaming/blackjack"),
            ("win32", {"BLACKJACK_HOME": "~/mine"}, "mine"),
        ]
        for platform, variables, folder in cases:
            with self.subTest(folder), mock.patch.object(sys, "platform", platform):
                self.set_environment(**variables)
                self.assertEqual(Path(bj.home_folder()), self.home / folder)

    def test_a_screen_reader_is_found_by_narrators_mutex_or_by_the_systems_flag(self):
        for mutex, flag, is_running in ((0, 0, False), (7, 0, True), (0, 1, True)):

            def read_flag(_action, _size, buffer, _update, flag=flag):
                buffer.raw = flag.to_bytes(4, "little")

            with self.subTest(mutex=mutex, flag=flag):
                kernel = mock.Mock(**{"OpenMutexW.return_value": mutex})
                self.pretend(
                    "win32", kernel32=kernel, user32=SimpleNamespace(SystemParametersInfoW=read_flag)
                )
                self.assertEqual(screen_reader_running(), is_running)

    def test_a_console_closes_with_the_program_unless_a_shell_shares_it(self):
        programs = {}

        def list_processes(buffer, _size):
            buffer.raw = b"".join(number.to_bytes(4, sys.byteorder) for number in programs)
            return len(programs)

        def name_process(handle, _flags, buffer, _size):
            buffer.raw = programs[handle].encode("utf-16-le")

        kernel = SimpleNamespace(
            GetConsoleProcessList=list_processes,
            OpenProcess=lambda _access, _inherit, number: number,
            QueryFullProcessImageNameW=name_process,
            CloseHandle=bj.ignore,
        )
        self.pretend("win32", kernel32=kernel)
        self.enter(mock.patch.object(bj, "is_terminal", return_value=True))
        programs.update({4: "C:/Games/Blackjack.exe", 8: "C:/Windows/py.exe"})
        self.assertTrue(bj.console_closes_on_exit())
        programs[12] = "C:/Windows/cmd.exe"
        self.assertFalse(bj.console_closes_on_exit())


class Streams(SystemCase):
    def test_colours_need_a_terminal_that_has_not_refused_them(self):
        self.pretend("linux")
        cases = [(FakeTty, "xterm", "", True), (io.StringIO, "xterm", "", False)]
        cases += [(FakeTty, "dumb", "", False), (FakeTty, "xterm", "1", False)]
        for stream, term, no_color, has_colour in cases:
            with self.subTest(stream=stream, term=term, no_color=no_color):
                self.set_environment(TERM=term, NO_COLOR=no_color)
                self.assertEqual(bj.supports_colour(stream()), has_colour)

    def test_a_character_that_a_stream_lacks_does_not_stop_the_program(self):
        self.set_environment(LC_ALL="")
        self.pretend("linux")
        stdout = self.use_stdout(io.TextIOWrapper(io.BytesIO(), "ascii"))
        stdin = io.TextIOWrapper(io.BytesIO(b"\xff5"), "utf-8")
        with mock.patch.multiple(sys, stdin=stdin, stderr=io.StringIO()):
            bj.prepare_streams()
        print("A♠", end="", flush=True)
        self.assertEqual(stdout.buffer.getvalue(), b"A?")
        self.assertEqual(stdin.read(), "\ufffd5")
        self.assertFalse(can_write("♠"))
        self.assertTrue(can_write("S"))

    def test_windows_redirects_in_utf_8_unless_told_otherwise(self):
        self.pretend("win32")
        for chosen, encoding in (("", "utf-8"), ("cp1252", "cp1252")):
            with self.subTest(chosen):
                self.set_environment(PYTHONIOENCODING=chosen)
                stdout = io.TextIOWrapper(io.BytesIO(), "cp1252")
                with mock.patch.multiple(sys, stdin=io.StringIO(), stdout=stdout, stderr=io.StringIO()):
                    bj.prepare_streams()
                self.assertEqual(stdout.encoding, encoding)

    def test_errno_22_is_reported_like_any_other_error(self):
        with mock.patch.object(bj.Dealer, "deal", side_effect=OSError(errno.EINVAL, "Invalid argument")):
            result = run("--plain", "--players", "Ann", answers="5")
        self.assert_refused(result, "Invalid argument")

    def test_a_closed_pipe_ends_the_program_quietly(self):
        with spawn("--json", "--seed", 1) as process:
            process.stdout.readline()
            process.stdout.close()
            process.stdin.write("5\n")
            process.stdin.close()
            self.assertEqual(process.stderr.read(), "")
        self.assertEqual(process.returncode, 0)

    def test_paste_marks_and_the_bell_reach_a_terminal_and_never_a_pipe(self):
        self.pretend("linux")
        for stream, expected in ((FakeTty(), "\x1b[?2004h\a\x1b[?2004l"), (io.StringIO(), "")):
            with self.subTest(expected), mock.patch.object(sys, "stdout", stream):
                bj.set_bracketed_paste(True)
                bj.play_sound("win")
                bj.set_bracketed_paste(False)
                self.assertEqual(stream.getvalue(), expected)

    def test_windows_plays_each_cue_as_a_short_sound(self):
        sounds = []
        winsound = SimpleNamespace(
            SND_MEMORY=4, SND_NODEFAULT=2, PlaySound=lambda data, _flags: sounds.append(data)
        )
        self.pretend("win32")
        self.enter(mock.patch.dict(sys.modules, winsound=winsound))
        self.enter(mock.patch.object(bj, "in_background", lambda work: work()))
        for cue in ("card", "win", "loss", "blackjack", "rare", "jackpot"):
            with self.subTest(cue):
                bj.play_sound(cue)
                with wave.open(io.BytesIO(sounds.pop())) as sound:
                    self.assertLess(sound.getnframes() / sound.getframerate(), 2)
                    self.assertGreater(len(set(sound.readframes(400))), 20)


class FullScreen(SystemCase):
    def setUp(self):
        super().setUp()
        self.pretend("linux")
        self.set_environment(TERM="xterm-kitty")
        self.curses = mock.Mock(error=LookupError)
        self.enter(mock.patch.dict(vars(bj), curses=self.curses))
        self.enter(mock.patch.multiple(sys, stdin=FakeTty(), stdout=FakeTty()))

    def test_a_terminal_whose_cursor_can_move_has_the_full_screen(self):
        self.assertEqual(bj.full_screen_obstacle(), "")

    def test_both_ends_must_be_a_terminal(self):
        for name in ("stdin", "stdout"):
            with self.subTest(name), mock.patch.object(sys, name, io.StringIO()):
                self.assertIn("in a terminal window", bj.full_screen_obstacle())

    def test_an_unknown_term_is_named_with_one_that_works(self):
        self.curses.setupterm.side_effect = LookupError
        self.assertRegex(bj.full_screen_obstacle(), "TERM is 'xterm-kitty'.*TERM=xterm-256color")

    def test_a_terminal_that_cannot_move_its_cursor_is_named(self):
        self.curses.tigetstr.return_value = None
        self.assertIn("TERM is 'xterm-kitty'", bj.full_screen_obstacle())

    def test_a_curses_that_cannot_read_whole_characters_is_told_to_upgrade(self):
        del self.curses.window.get_wch
        self.assertIn("newer Python", bj.full_screen_obstacle())

    def test_a_python_without_curses_is_told_how_to_get_it(self):
        del bj.curses
        cases = [
            ("linux", (3, 12), "a Python that has the curses module"),
            ("win32", (3, 14), "pip install windows-curses"),
            ("win32", (3, 15), "Python 3.14 has it"),
        ]
        for platform, version, advice in cases:
            self.pretend(platform)
            with self.subTest(advice), mock.patch.multiple(sys, version_info=version, version="3 (AMD64)"):
                self.assertIn(advice, bj.full_screen_obstacle())


class Clipboard(SystemCase):
    def test_a_command_that_succeeds_has_copied(self):
        for platform, command, encoding in (("win32", "clip", "utf-16-le"), ("darwin", "pbcopy", "utf-8")):
            with self.subTest(platform), mock.patch.object(subprocess, "run") as run_command:
                self.pretend(platform)
                run_command.return_value.returncode = 0
                self.assertTrue(bj.copy_to_clipboard("A♠"))
                self.assertEqual(run_command.call_args.args, (command,))
                self.assertEqual(run_command.call_args.kwargs["input"], "A♠".encode(encoding))

    def test_a_command_that_fails_or_is_missing_has_not(self):
        self.pretend("win32")
        for result in (SimpleNamespace(returncode=1), FileNotFoundError()):
            with self.subTest(result), mock.patch.object(subprocess, "run", side_effect=[result]):
                self.assertFalse(bj.copy_to_clipboard("text"))

    def test_a_terminal_is_asked_to_copy_but_is_not_trusted_to_have(self):
        self.pretend("linux")
        stdout = self.use_stdout(FakeTty())
        self.assertFalse(bj.copy_to_clipboard("hello"))
        self.assertEqual(stdout.getvalue(), "\x1b]52;c;aGVsbG8=\a")


class Documents(SystemCase):
    def setUp(self):
        super().setUp()
        self.pretend("linux")
        self.documents = self.home / "Documents"
        self.documents.mkdir()
        self.set_environment(BLACKJACK_HOME="", HOME=self.home, USERPROFILE=self.home, XDG_DATA_HOME="")

    def export(self, guarded=(), error=FileNotFoundError):
        """Write a document, where writing in any of the guarded folders fails half way."""

        def write(path):
            Path(path).write_text("card")
            if Path(path).parent in guarded:
                raise error

        return Path(bj.write_document("card", ".html", write))

    def test_a_document_goes_to_the_documents_folder_and_replaces_nothing(self):
        paths = [self.export() for _ in range(3)]
        self.assertEqual(
            paths, [self.documents / name for name in ("card.html", "card-2.html", "card-3.html")]
        )

    def test_a_chosen_home_folder_comes_first(self):
        chosen = self.temporary_folder()
        self.set_environment(BLACKJACK_HOME=chosen)
        self.assertEqual(self.export().parent, chosen)

    def test_windows_is_asked_where_the_documents_folder_has_moved(self):
        moved = self.home / "OneDrive"
        moved.mkdir()
        answer = ctypes.create_unicode_buffer(str(moved))

        def known_folder_path(folder_id, _flags, _user, pointer):
            if uuid.UUID(bytes_le=folder_id) == uuid.UUID("FDD39AD0-238F-46AF-ADB4-6C85480369C7"):
                pointer[0] = ctypes.cast(answer, ctypes.c_wchar_p)

        self.pretend(
            "win32", shell32=SimpleNamespace(SHGetKnownFolderPath=known_folder_path), ole32=mock.Mock()
        )
        self.assertEqual(self.export().parent, moved)

    def test_a_folder_that_cannot_be_written_gives_way_to_the_next_and_is_left_clean(self):
        self.assertEqual(self.export(guarded=[self.documents]).parent, self.home)
        self.assertEqual(list(self.documents.iterdir()), [])

    def test_the_games_own_folder_is_the_last_resort(self):
        path = self.export(guarded=[self.documents, self.home])
        self.assertEqual(path.parent, self.home / ".local/share/blackjack")

    def test_a_cancelled_document_is_removed_and_not_tried_elsewhere(self):
        self.assertRaises(bj.Cancelled, self.export, guarded=[self.documents], error=bj.Cancelled)
        self.assertEqual(list(self.home.rglob("*.html")), [])

    def test_a_document_is_opened_only_at_a_desktop(self):
        webbrowser.open.return_value = True
        cases = [
            ("linux", "", "", False),
            ("linux", ":0", "", True),
            ("darwin", "", "", True),
            ("win32", "", "", True),
            ("linux", ":0", "a remote login", False),
        ]
        for platform, display, ssh, is_opened in cases:
            with self.subTest(platform=platform, display=display, ssh=ssh):
                self.pretend(platform)
                self.set_environment(DISPLAY=display, WAYLAND_DISPLAY="", SSH_CONNECTION=ssh)
                self.assertEqual(bj.open_in_browser(str(self.home / "my card.html")), is_opened)
        self.assertRegex(webbrowser.open.call_args.args[0], "^file:///.*/my%20card.html$")
