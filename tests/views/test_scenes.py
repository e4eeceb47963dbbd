"""Everything that is drawn or said, against its golden file. The scenes are listed in scenes.py."""

import re
from functools import partial

from tests.support.case import GOLDEN
from tests.support.program import run
from tests.views.scenes import CONVERSATIONS, SCENES, USUAL, SceneCase


def timeless(text):
    """The text with letters in place of its dates and times, each as wide as before."""
    text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", text)
    return re.sub(r"\b\d\d:\d\d\b", "hh:mm", text)


class GoldenScenes(SceneCase):
    def test_each_scene_is_drawn_as_its_golden_file_shows(self):
        for name, scene in SCENES.items():
            with self.subTest(name):
                pictures = [
                    f"==== {look.lang} {look.width}x{look.height}\n{self.draw(scene, look).last}"
                    for look in (USUAL, *scene.also)
                ]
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
