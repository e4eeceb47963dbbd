"""Settings: what is remembered, what overrides it, and editing settings.json by hand."""

import shutil

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    FORMATS,
    StorageCase,
    beside,
    open_question,
    quick_calculations,
    read_json,
    remembered_settings,
    replace_in,
    write_json,
)
from tests.support.case import STRIP
from tests.support.program import run


class SettingsCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.path = self.home / "settings.json"


class Remembering(SettingsCase):
    def test_a_flag_overrides_a_setting_which_overrides_the_system(self):
        bj.Settings().remember_all(speed="slow", lang="es")
        settings = bj.Settings({"speed": "fast"}, {"lang": "ru", "ascii": True})
        self.assertEqual([settings["speed"], settings["lang"], settings["ascii"]], ["fast", "es", True])

    def test_a_flag_is_not_remembered(self):
        bj.Settings({"speed": "fast"}).remember("sound", True)
        self.assertEqual(read_json(self.path), {"format": 3, "sound": True})

    def test_two_copies_lose_none_of_each_others_changes(self):
        one = bj.Settings()
        other = bj.Settings()
        one.remember("sound", True)
        other.remember("speed", "slow")
        self.assertEqual(read_json(self.path), {"format": 3, "sound": True, "speed": "slow"})

    def test_cycling_goes_through_the_choices_and_back(self):
        seen = []
        for _ in range(3):
            bj.Settings().cycle("coach")
            seen.append(bj.Settings()["coach"])
        self.assertEqual(seen, ["always", "warn", "request"])

    def test_a_change_that_cannot_be_saved_applies_and_is_saved_with_the_next(self):
        settings = bj.Settings()
        with disk.watching(self.home, disk.FullDisk()):
            self.assertFalse(settings.remember("speed", "slow"))
        self.assertEqual(settings["speed"], "slow")
        self.assertTrue(settings.remember("sound", True))
        self.assertEqual(bj.Settings()["speed"], "slow")

    def test_the_last_table_is_remembered_but_not_from_or_for_a_script(self):
        run("--plain", "--players", "Ann", "--min-bet", 25)
        self.assertEqual(open_question("--players", "Bo")["min"], 5)
        lineup = read_json(self.path)["lineup"]
        self.assertEqual(lineup["names"], ["Ann"])
        self.assertEqual(lineup["rules"]["min_bet"], 25)

    def test_each_count_keeps_its_own_plays_and_bets(self):
        names = ("plays", "ramp", "wong")
        bj.Settings().remember_all(plays="classic", ramp="2:4", wong=-1)
        bj.Settings().switch_count("ko")
        self.assertEqual([bj.Settings()[name] for name in names], ["22", "", None])
        bj.Settings().switch_count("hilo")
        self.assertEqual([bj.Settings()[name] for name in names], ["classic", "2:4", -1])

    def test_remembered_plays_that_do_not_fit_the_count_give_way(self):
        for plays in ("classic", "own"):
            with self.subTest(plays):
                write_json(self.path, {"plays": plays})
                self.assertEqual(bj.Settings({"system": "ko"})["plays"], "22")

    def test_a_counters_set_up_in_format_2_opens(self):
        shutil.copy(FORMATS / "settings-2.json", self.path)
        values, said = remembered_settings()
        self.assertEqual(said, "")
        for name, value in read_json(self.path).items():
            with self.subTest(name):
                self.assertEqual(values[name], value)


class HandEdits(SettingsCase):
    def setUp(self):
        super().setUp()
        bj.Settings().remember_all(speed="fast", lang="en", system="ko")

    def test_an_edit_takes_effect_without_a_word(self):
        for old, new in ((b"fast", b"slow"), (b'"en"', b'"es"')):
            replace_in(self.path, old, new)
        values, said = remembered_settings()
        self.assertEqual([values["speed"], values["lang"], said], ["slow", "es", ""])

    def test_an_edit_outlasts_the_next_save(self):
        replace_in(self.path, b"fast", b"slow")
        bj.Settings().remember("sound", True)
        self.assertEqual(bj.Settings()["speed"], "slow")

    def test_a_removed_entry_goes_back_to_its_default(self):
        write_json(self.path, {"lang": "es"})
        self.assertEqual(bj.Settings()["speed"], "normal")

    def test_what_notepad_writes_is_read(self):
        for encoding in ("utf-8-sig", "utf-16"):
            with self.subTest(encoding):
                self.path.write_bytes('{\r\n  "Speed": " SLOW"\r\n}\r\n'.encode(encoding))
                self.assertEqual(bj.Settings()["speed"], "slow")

    def test_an_unknown_or_bad_entry_is_named_and_costs_only_itself(self):
        lineup = {"names": [], "bots": [], "rules": STRIP._asdict()}
        entries = [
            ({"sped": "slow"}, "sped"),
            ({"speed": "warp"}, "speed"),
            ({"sound": "yes"}, "sound"),
            ({"sound": 1}, "sound"),
            ({"wong": 1000}, "wong"),
            ({"ramp": "lots"}, "ramp"),
            ({"plays": "some"}, "plays"),
            ({"system": "mine"}, "system"),
            ({"lineup": lineup | {"bots": ["robot"]}}, "bots"),
            ({"lineup": lineup | {"rules": STRIP._asdict() | {"charly": 5}}}, "charly"),
        ]
        for entry, name in entries:
            with self.subTest(entry):
                write_json(self.path, {"coach": "warn"} | entry)
                values, said = remembered_settings()
                self.assertRegex(said, f"settings.json .*{name}")
                self.assertEqual(values["coach"], "warn")
                self.assertEqual(values["speed"], "fast")

    def test_a_command_names_a_misspelt_key_and_leaves_it_to_be_corrected(self):
        replace_in(self.path, b'"speed"', b'"sped"')
        self.assertIn("sped", run("players").err)
        self.assertIn("sped", read_json(self.path))

    def test_a_file_that_is_not_json_is_named_and_kept_and_its_spare_is_used(self):
        self.path.write_bytes(b'{"speed": slow}')
        values, said = remembered_settings()
        self.assertIn("settings.json", said)
        self.assertEqual(values["system"], "ko")
        bj.Settings().remember("sound", True)
        self.assertEqual(beside(self.path, ".damaged").read_bytes(), b'{"speed": slow}')
        self.assertEqual(bj.Settings()["system"], "ko")

    def test_a_file_that_another_program_holds_is_never_overwritten(self):
        before = disk.contents(self.home)
        with disk.holding(self.home, lambda operation, path: operation == "read" and path == self.path):
            self.assertFalse(bj.Settings().remember("sound", True))
        self.assertEqual(disk.contents(self.home), before)


class ChosenCount(SettingsCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def count(self, rules=STRIP, **flags):
        return bj.players_count(rules, bj.Settings(flags), bj.ignore)

    def test_the_plays_are_as_many_as_were_asked_for(self):
        for plays, number in {"none": 0, "0": 0, "22": 1, "all": 1, "classic": len(bj.CLASSIC.plays)}.items():
            with self.subTest(plays):
                self.assertEqual(len(self.count(plays=plays).plays), number)

    def test_plays_that_do_not_fit_are_refused(self):
        cases = {
            "Hi-Lo only": {"plays": "classic", "system": "ko"},
            "don't fit": {"plays": "classic", "rules": bj.PRESETS["freebet"]},
            "no indices of your own": {"plays": "own"},
        }
        for words, choice in cases.items():
            with self.subTest(words), self.assertRaisesRegex(bj.Refused, words):
                self.count(**choice)

    def test_ones_own_plays_are_remembered(self):
        plays = (bj.IndexPlay("hard 15", 10, 7, "stand", "hit", 0.5),)
        bj.Settings().use_own_plays(bj.OwnPlays(plays=plays, insurance=5), STRIP)
        self.assertEqual(self.count().plays, plays)
        self.assertEqual(self.count().insurance, 5)

    def test_own_plays_are_refused_at_another_table_which_is_told_theirs(self):
        tables = {
            "--table downtown": bj.PRESETS["downtown"],
            "--decks 3 --no-das": STRIP._replace(decks=3, das=False),
        }
        for flags, rules in tables.items():
            bj.Settings().use_own_plays(bj.OwnPlays(plays=()), rules)
            with self.subTest(flags), self.assertRaisesRegex(bj.Refused, flags):
                self.count(plays="own")

    def test_bets_stay_with_their_table_when_there_is_no_set_up_and_another_is_played_at(self):
        downtown = bj.PRESETS["downtown"]
        write_json(self.path, {"ramp": "2:7"})
        bj.Settings().remember("lineup", {"names": [], "bots": [], "rules": downtown._asdict()})
        self.assertEqual(self.count().ramp, ((2, 7),))
        self.assertNotEqual(self.count(downtown).ramp, ((2, 7),))

    def test_what_an_earlier_version_stored_goes_to_the_table_of_the_set_up(self):
        shutil.copy(FORMATS.parent / "homes" / "896c647" / "settings.json", self.path)
        european = bj.PRESETS["european"]
        bj.Settings().remember("trip", bj.encode(bj.Trip(european)))
        chosen = [bj.Settings().at_table(rules) for rules in (STRIP, european)]
        found = [(each["plays"], each["ramp"], each["wong"]) for each in chosen]
        self.assertEqual(found, [("own", "1:$120", -1), ("22", "", None)])

    def test_ones_own_ramp_is_for_the_trips_boxes_and_the_usual_one_is_for_one(self):
        self.assertEqual(self.count(ramp="2:4", trip={"boxes": 2}).boxes, 2)
        self.assertEqual(self.count(trip={"boxes": 2}).boxes, 1)
        self.assertTrue(self.count().ramp)
