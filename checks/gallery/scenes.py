"""The scenes of the gallery: how to start the game, which keys to press, and when to take a picture.

No scene reads the screen. It finds its way by flags, stacked cards and prepared homes, and after each
key it waits until the program is idle. So a scene works in every language, and survives a change of wording.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from checks.gallery import homes
from checks.support.terminal import Size
from checks.support.versions import Version


class Step(NamedTuple):
    keys: str  # Names from terminal.KEYS, and words to type, with spaces between them.
    picture: str = ""  # The name of the picture to take then, if any.
    on_guest: bool = False  # Whether the step is played on the scene's second program.
    after: float = 0  # The seconds from the last key to the picture, for a screen that is still moving.
    interrupts: bool = False  # Whether its one key is sent without waiting for the program to be idle.


class Scene(NamedTuple):
    flags: str  # The speed is "instant" unless they say otherwise.
    steps: list[Step]
    home: Callable[[Version, Path], None] | None = None  # Fills the home folder, which is otherwise empty.
    guest_flags: str = ""
    uses_network: bool = False  # Such a scene is played only in a network namespace of its own.
    size: Size | None = None  # The only size that makes sense for it.


def ann(stack: str, flags: str = "") -> str:
    """Flags for one person. Cards go to each seat and then the dealer, twice, and then to whoever draws."""
    return f"--players Ann --seed 1 --stack '{stack}' {flags}"


EIGHTS = ann("8H KS 5D 6S 8D 9H 6C TC 3S 9C 8C 5H", "--bots 2")
SEVEN_SEATS = (
    "--players Alexandria,Bo,Христофор --bots 4 --seed 4 "
    "--stack 'KH 9S 4D JC AS 7H 2C 6D QS 7C 9D 5H 6C 7S 9H TD'"
)
HOST = "host --listen 127.0.0.1 --players Ann --code K7M2QW9X --seed 1 --stack 'TS 9D 9H KD 7D TC'"
GUEST = "join 127.0.0.1 --code K7M2QW9X --players Bo"

TABLE = [
    Scene(ann("TS 9H 6D TC"), [Step("", "bet"), Step("25 enter", "move"), Step("s", "loss")]),
    Scene(ann("KH 7S QD TD"), [Step("25 enter s", "win")]),
    Scene(ann("KH JS QD TD"), [Step("25 enter s", "push")]),
    Scene(ann("JC 7S 6D TD QH"), [Step("25 enter h", "bust")]),
    Scene(ann("6S 6H 5D TC KH 2S"), [Step("25 enter d", "double")]),
    Scene(ann("AS 9H KD 7C"), [Step("25 enter", "blackjack")]),
    Scene(ann("9C AS 9D KC"), [Step("25 enter", "insurance"), Step("y", "insurance-paid")]),
    Scene(ann("2S 9H 3D TC AH 2C 2D 4S AC"), [Step("enter h h h h h", "long-hand")]),
    Scene(ann("KH 7S QD TD"), [Step("9999 enter", "bet-refused")]),
    Scene(ann("TS TH 6D TC", "--bankroll 100"), [Step("100 enter s", "rebuy")]),
    Scene(ann("AS 9H KD 7C", "--speed slow"), [Step("25 enter", "dealing", after=1)]),
    Scene(ann("AS 9H KD 7C", "--speed normal"), [Step("25 enter", "paying", after=2.2)]),
    Scene(ann("AS 9H KD 7C", "--speed normal"), [Step("25 enter", "celebrating", after=3)]),
    Scene(ann("KH 7S QD TD"), [Step("", "window-too-small")], size=Size(30, 8)),
    Scene(
        EIGHTS,
        [
            Step("25 enter", "company-move"),
            Step("c", "coach"),
            Step("p", "split"),
            Step("d p", "split-again"),
            Step("s s", "split-settled"),
        ],
    ),
    Scene(
        ann("8H 9S KD 9C 8D JS QD TC"),
        [
            Step("25 tab 5", "side-bet"),
            Step("t t", "boxes-bet"),
            Step("enter", "boxes-move"),
            Step("s s s", "boxes-settled"),
        ],
    ),
    Scene(
        SEVEN_SEATS,
        [
            Step("enter", "seven-seats-bet"),
            Step("enter enter", "seven-seats-move"),
            Step("s s s", "seven-seats-settled"),
        ],
    ),
    Scene(
        ann("8H 6S 8D TC 3S 9C 9D 6H", "--table freebet"),
        [Step("25 enter", "freebet-move"), Step("p d", "freebet-split"), Step("s", "freebet-22")],
    ),
    Scene(
        ann("KH 9S TD 8C 7S QD 9D 7H TC TH", "--bots 3 --tournament 1"),
        [
            Step("", "tournament-bet"),
            Step("100 enter", "tournament-move"),
            Step("s", "tournament-over"),
            Step("enter", "tournament-podium"),
        ],
    ),
]

PAGES = [
    Scene(EIGHTS, [Step("25 enter m", "table-menu")]),
    Scene(EIGHTS, [Step("m", "table-menu-bet"), Step("down enter", "bet-menu")]),
    Scene(EIGHTS, [Step("25 enter s enter s enter s l", "history-company"), Step("esc q", "standings")]),
    Scene(EIGHTS, [Step("25 enter b", "chart")]),
    Scene(EIGHTS, [Step("25 enter c c", "coach-page")]),
    Scene(EIGHTS, [Step("25 enter k", "count-shown")]),
    Scene(EIGHTS, [Step("j", "seats")]),
    Scene(EIGHTS, [Step("p", "pay-tables")]),
    Scene(
        ann("TS 9H 6D TC"),
        [
            Step("25 enter s l", "history"),
            Step("esc f2", "mistake"),
            Step("esc i", "statistics"),
            Step("pagedown pagedown pagedown", "statistics-ranks"),
            Step("esc q", "quit"),
        ],
    ),
]

MENUS = [
    Scene("", [Step("", "home-first"), Step("enter", "first-game")]),
    Scene("", [Step("p", "new-game"), Step("t", "tables"), Step("c", "custom-table")]),
    Scene("", [Step("p u", "new-tournament"), Step("b", "rivals")]),
    Scene("", [Step("down down", "home-tour"), Step("a o", "counting-settings")]),
    Scene("", [Step("f1", "help"), Step("g", "guided-bet"), Step("enter", "guided-move")]),
    Scene("", [Step("", "home"), Step("o", "settings")], home=homes.lived_in),
    Scene(
        "",
        [
            Step("r", "records"),
            Step("a", "achievements"),
            Step("pagedown pagedown", "achievements-to-come"),
            Step("esc p", "players"),
            Step("enter", "player"),
            Step("esc g", "saved-games"),
        ],
        home=homes.lived_in,
    ),
]

TOUR_AND_DAILY = [
    Scene(
        "tour --players Sam --seed 3",
        [
            Step("", "tour-map"),
            Step("enter", "tour-stop"),
            Step("enter", "lesson"),
            Step("s", "lesson-verdict"),
        ],
    ),
    Scene("tour --players Sam --seed 3", [Step("s", "shop")]),
    Scene("tour --players Sam", [Step("", "match-bet"), Step("enter", "match-move")], homes.start_of_match),
    Scene(
        "tour --players Sam",
        [Step("", "match-last-move"), Step("s", "match-over"), Step("enter", "match-results")],
        home=homes.end_of_match,
    ),
    Scene(
        "daily --players Sam --date 2026-01-31",
        [Step("", "daily-start"), Step("enter", "daily-move"), Step("s", "daily-mistake")],
    ),
    Scene(
        "daily --players Sam --date 2026-01-31",
        [Step("enter s", "daily-verdict"), Step("enter", "daily-end")],
        home=homes.end_of_daily,
    ),
]

COUNTING = [
    Scene(
        "drill --seed 1 --plays classic",
        [Step("", "drills"), Step("enter", "drill-strategy"), Step("s", "drill-verdict")],
    ),
    Scene("drill table --seed 1 --plays classic", [Step("s", "drill-table", after=1)]),
    Scene(
        "drill tray --seed 1 --plays classic",
        [Step("", "drill-tray"), Step("9 enter 5 enter", "drill-tray-verdict")],
    ),
    Scene("drill index --seed 1 --plays classic", [Step("", "drill-index")]),
    Scene(
        "drill countdown --seed 1 --plays classic",
        [
            Step("", "drill-tags"),
            Step("s", "drill-pair"),
            Step("enter " * 25, "drill-count-asked"),
            Step("9 enter", "drill-count-verdict"),
        ],
    ),
    Scene(
        "--plays classic",
        [
            Step("a", "practice"),
            Step("k", "counting"),
            Step("s", "counting-set-up"),
            Step("esc i", "index-plays"),
        ],
    ),
    Scene("--plays classic", [Step("a k b", "plan-running", after=6), Step("esc", "plan", interrupts=True)]),
]

NETWORK = [
    Scene("", [Step("f", "friends"), Step("j", "friends-search", after=2)], uses_network=True),
    Scene(
        HOST,
        [
            Step("", "waiting-room-empty"),
            Step("", "waiting-room-guest", on_guest=True),
            Step("", "waiting-room"),
            Step("enter", "host-bet"),
            Step("f3 Hello! enter enter", "host-waiting"),
            Step("", "guest-bet", on_guest=True),
            Step("enter", on_guest=True),
            Step("s"),
            Step("", "guest-move", on_guest=True),
            Step("s", "guest-settled", on_guest=True),
            Step("j", "host-seats"),
        ],
        guest_flags=GUEST,
        uses_network=True,
    ),
    Scene(
        "host --listen 127.0.0.1 --players Ann --bots 2 --tournament 1 --code K7M2QW9X --seed 1 "
        "--stack 'TS 9S 9H 9C TD 8D 8C TC'",
        [Step("enter 50 enter s"), Step("enter"), Step("c Again? enter", "waiting-room-results")],
        uses_network=True,
    ),
]

SCENES = TABLE + PAGES + MENUS + TOUR_AND_DAILY + COUNTING + NETWORK

DOCS_PICTURES = {"table": "coach", "chart": "chart", "tour": "tour-late"}  # By their names in docs/pictures.
