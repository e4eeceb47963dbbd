"""Plays scenes of the real program in a terminal, and paints a picture of each screen.

  python -m checks.gallery                                  every picture, at three sizes
  python -m checks.gallery 'split.*|win' --size 120x30 --sheet
  python -m checks.gallery move --lang en,es,ru --look 256,16,ascii,no-color --sheet

Each picture is NAME-SIZE[-LANGUAGE][-LOOK].png, with its text beside it. The check fails if the program ends
in a scene, if a step's keys change nothing, or if a word is too faint. scenes.py has the scenes.
"""

import argparse
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from PIL import Image

from checks.gallery.player import LOOKS, ScenePlayer, Variant
from checks.gallery.scenes import DOCS_PICTURES, SCENES, Scene
from checks.gallery.tour_scenes import TOUR_SCENES
from checks.support.namespaces import why_no_namespaces
from checks.support.painter import write_sheets
from checks.support.report import report_skip
from checks.support.terminal import LARGE, SMALL, USUAL, Size
from checks.support.versions import ROOT, current, from_file

DOCS_VARIANT = Variant(LARGE, "en", "256")


def comma_separated(text: str) -> list[str]:
    return text.split(",")


def sizes(text: str) -> list[Size]:
    return [Size.parse(size) for size in comma_separated(text)]


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pattern", nargs="?", default=".*", help="a regular expression for whole names")
    parser.add_argument("--list", action="store_true", help="name the pictures, a scene to a line")
    parser.add_argument("--program", type=Path, help="the file to play, in place of blackjack.py")
    parser.add_argument("--output", type=Path, default=ROOT / "build/gallery", help="default: build/gallery")
    parser.add_argument("--size", type=sizes, default=[LARGE, USUAL, SMALL], help="such as 120x30,80x24")
    parser.add_argument("--lang", type=comma_separated, default=["en"], help="such as en,es,ru")
    parser.add_argument("--look", type=comma_separated, default=["256"], help=f"any of {','.join(LOOKS)}")
    parser.add_argument("--sheet", action="store_true", help="also put the pictures on contact sheets")
    parser.add_argument("--jobs", type=int, default=6, help="how many scenes to play at once")
    parser.add_argument("--docs", action="store_true", help="paint docs/pictures afresh")
    flags = parser.parse_args()
    if not set(flags.look) <= set(LOOKS):
        parser.error(f"the looks are {', '.join(LOOKS)}")
    if flags.docs:
        flags.pattern = "|".join(DOCS_PICTURES.values())
        flags.size = [DOCS_VARIANT.size]
        flags.lang = [DOCS_VARIANT.language]
        flags.look = [DOCS_VARIANT.look]
    return flags


def picture_names(scene: Scene) -> list[str]:
    return [step.picture for step in scene.steps if step.picture]


def variants_of(scene: Scene, flags: argparse.Namespace) -> list[Variant]:
    scene_sizes = [scene.size] if scene.size else flags.size
    return [Variant(*choices) for choices in product(scene_sizes, flags.lang, flags.look)]


def copy_to_docs(folder: Path) -> None:
    for name, picture_name in DOCS_PICTURES.items():
        with Image.open(folder / DOCS_VARIANT.file_name(picture_name)) as picture:
            small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
            small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def main() -> int:
    flags = parse_flags()

    def is_wanted(name: str) -> bool:
        return bool(name and re.fullmatch(flags.pattern, name))

    scenes = [scene for scene in SCENES + TOUR_SCENES if any(map(is_wanted, picture_names(scene)))]
    if not scenes:
        sys.exit("No picture has such a name. See --list.")
    if flags.list:
        for scene in scenes:
            print(*picture_names(scene))
        return 0
    if any(scene.uses_network for scene in scenes) and why_no_namespaces():
        report_skip(f"the network's scenes, because {why_no_namespaces()}")
        scenes = [scene for scene in scenes if not scene.uses_network]

    began = time.monotonic()
    flags.output.mkdir(parents=True, exist_ok=True)
    version = from_file(flags.program) if flags.program else current()
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(flags.jobs) as pool:
        player = ScenePlayer(version, Path(work), flags.output, is_wanted)
        runs = [pool.submit(player.play, scene, way) for scene in scenes for way in variants_of(scene, flags)]
        pictures = [path for run in runs for path in run.result()]

    for fault in player.faults:
        print(fault)
    if flags.sheet and pictures:
        for old_sheet in flags.output.glob("sheet-*.png"):
            old_sheet.unlink()
        print(*write_sheets(pictures, flags.output), sep="\n")
    if flags.docs and not player.faults:
        copy_to_docs(flags.output)
    seconds = time.monotonic() - began
    print(f"{len(pictures)} pictures and {len(player.faults)} faults in {seconds:.0f} s: {flags.output}")
    return 1 if player.faults else 0


if __name__ == "__main__":
    sys.exit(main())
