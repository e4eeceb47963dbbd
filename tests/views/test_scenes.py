"""Everything that is drawn or said, against its golden file. The scenes are listed in scenes.py."""

import os
import re
import string
from collections import Counter
from functools import partial
from itertools import chain

from tests.support.case import GOLDEN, sized
from tests.support.program import run
from tests.support.terminal import columns_of
from tests.views.scenes import CONVERSATIONS, SCENES, USUAL, SceneCase

MAIN_SCENES = ("first_bet", "move", "four_hands", "full_table", "blackjack", "side_bet_won", "coach")


def timeless(text):
    """The text with letters in place of its dates and times, each as wide as before."""
    text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", text)
    return re.sub(r"\b\d\d:\d\d\b", "hh:mm", text)


def pixels(terminal):
    """The last screen as two rows of signs to a row of cells, and then the colour that each sign stands for.

    A cell with text has its paper above and its ink below. The commonest colours get the lightest signs.
    """
    rows = [[] for _ in range(2 * terminal.size[0])]
    for y, _x, text, (ink, paper) in terminal.coloured(terminal.writes):
        rows[2 * y] += [paper for _ in columns_of(text)]
        rows[2 * y + 1] += [paper if character == " " else ink for character in columns_of(text)]
    commonest = [colour for colour, _ in Counter(chain(*rows)).most_common()]
    signs = dict(zip(commonest, ".:#+=o%*" + string.ascii_uppercase + string.digits))
    legend = " ".join(f"{sign}{colour}" for colour, sign in signs.items())
    return "\n".join([*("".join(map(signs.get, row)) for row in rows), legend])


def picture(terminal, look):
    text = f"==== {look.lang} {look.width}x{look.height}\n{terminal.last}"
    return f"{text}\n---- its colours\n{pixels(terminal)}" if look.colours else text


class GoldenScenes(SceneCase):
    def test_each_scene_is_drawn_as_its_golden_file_shows(self):
        is_updating = os.environ.get("BLACKJACK_UPDATE_GOLDEN")
        for name in SCENES if is_updating else sized(MAIN_SCENES, SCENES):
            scene = SCENES[name]
            with self.subTest(name):
                pictures = [picture(self.draw(scene, look), look) for look in (USUAL, *scene.also)]
                self.assert_golden(f"views/screen/{name}", timeless("\n".join(pictures)))

    def transcript(self, scene, lang):
        """What plain mode says, with each typed line shown in its place."""
        answers = []
        for line in scene.keys:
            answers += [partial(print, ">", line), line]
        result = run("--plain", *self.flags_for(scene), "--lang", lang, answers=answers)
        self.assertEqual(result.status, 0, result.err)
        return f"==== {lang}\n{result.out}"

    def test_each_conversation_is_told_as_its_golden_file_shows(self):
        for name, scene in CONVERSATIONS.items():
            with self.subTest(name):
                transcripts = [self.transcript(scene, look.lang) for look in (USUAL, *scene.also)]
                self.assert_golden(f"views/plain/{name}", timeless("".join(transcripts)))

    def test_no_golden_file_outlives_its_scene(self):
        for folder, scenes in (("screen", SCENES), ("plain", CONVERSATIONS)):
            with self.subTest(folder):
                files = {path.stem for path in (GOLDEN / "views" / folder).glob("*.txt")}
                self.assertEqual(files - set(scenes), set())
