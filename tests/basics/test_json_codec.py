"""`encode` and `decode`, which turn records into JSON and back by their annotations."""

import json
import re
from collections import Counter
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

import blackjack as bj
from tests.support.case import Case


class Owner(NamedTuple):
    name: Annotated[str, re.compile("[A-Z][a-z]+")]
    age: bj.Number = 0


class Pet(NamedTuple):
    owner: Owner
    legs: Annotated[int, range(1, 9)] = 4
    price: Decimal = Decimal(0)
    weight: float = 1.0
    is_tame: bool = True
    trick: bj.Action | None = None
    place: tuple[int, str] = (0, "")
    toys: tuple[str, ...] = ()
    meals: dict[str, list[int]] | None = None
    class_: Annotated[str, ("cat", "dog")] = "cat"
    even: Annotated[int, lambda number: number % 2 == 0] = 0
    note: Any = None

    def verify(self):
        bj.require(self.class_ != "dog" or self.legs == 4, "legs")


class Tally:
    """A record that is an ordinary class."""

    visits: Counter[str]
    total: int = 7


ANN = {"name": "Ann"}
REX = Pet(
    Owner("Ann", 30),
    4,
    Decimal("7.5"),
    2.5,
    False,
    bj.Action.STAND,
    (1, "a"),
    ("ball",),
    {"am": [1]},
    "dog",
    2,
    [0],
)
REX_AS_JSON = {
    "owner": {"name": "Ann", "age": 30},
    "legs": 4,
    "price": "7.50",
    "weight": 2.5,
    "is_tame": False,
    "trick": "stand",
    "place": [1, "a"],
    "toys": ["ball"],
    "meals": {"am": [1]},
    "class": "dog",
    "even": 2,
    "note": [0],
}
WRONG_VALUES = {
    "owner": [None, "Ann", ["Ann", 30]],
    "legs": [0, 9, "4", 4.0, True, None],
    "price": [7.5, "7.505", "1e3", "NaN", "", "9" * 21],
    "weight": [float("nan"), float("inf"), -1e18, "inf", True],
    "is_tame": [1, "yes"],
    "trick": ["sit", 0, []],
    "place": [[1], [1, "a", 2], ["a", 1], [True, "a"], [10**18, "a"], [-(10**18), "a"]],
    "toys": ["ball", [1], {}],
    "meals": [[], {"am": 1}, {"am": ["1"]}],
    "class": ["fish", 0, ["cat"]],
    "even": [1, "2"],
}


class Codec(Case):
    def test_a_record_is_written_by_its_annotations(self):
        self.assertEqual(json.loads(json.dumps(bj.encode(REX))), REX_AS_JSON)

    def test_a_record_is_read_back_with_its_types(self):
        pet = bj.decode(Pet, REX_AS_JSON)
        self.assertEqual(pet, REX)
        self.assertIs(pet.trick, bj.Action.STAND)
        self.assertIsInstance(pet.owner, Owner)

    def test_none_is_never_written_and_a_default_only_if_not_sparse(self):
        pet = Pet(Owner("Ann"), is_tame=False)
        self.assertEqual(set(REX_AS_JSON) - set(bj.encode(pet)), {"trick", "meals", "note"})
        self.assertEqual(bj.encode([pet], sparse=True), [{"owner": ANN, "is_tame": False}])

    def test_missing_fields_take_their_defaults_and_unknown_ones_are_ignored(self):
        self.assertEqual(bj.decode(Pet, {"owner": ANN, "trick": None, "wings": 2}), Pet(Owner("Ann")))

    def test_a_field_without_a_default_must_be_there(self):
        self.assertRaisesRegex(bj.Refused, r"\(owner\)", bj.decode, Pet, {})

    def test_a_wrong_value_is_refused_by_the_name_of_its_field(self):
        for field, values in WRONG_VALUES.items():
            for value in values:
                with (
                    self.subTest(field=field, value=value),
                    self.assertRaisesRegex(bj.Refused, rf"\({field}\)"),
                ):
                    bj.decode(Pet, {"owner": ANN, field: value})

    def test_a_wrong_value_in_an_inner_record_is_refused_by_the_inner_name(self):
        for field, value in (("name", "Ann!"), ("name", 5), ("age", -1)):
            with self.subTest(value), self.assertRaisesRegex(bj.Refused, rf"\({field}\)"):
                bj.decode(Pet, {"owner": {**ANN, field: value}})

    def test_a_record_is_verified_as_a_whole(self):
        self.assertRaisesRegex(bj.Refused, "legs", bj.decode, Pet, {"owner": ANN, "class": "dog", "legs": 3})

    def test_a_float_may_come_as_text_or_as_a_whole_number(self):
        self.assertEqual(bj.decode(list[float], ["-0.25", "1e-05", 3]), [-0.25, 0.00001, 3.0])

    def test_an_ordinary_class_is_a_record_too(self):
        tally = bj.decode(Tally, {"visits": {"Ann": 2}})
        self.assertEqual(tally.visits["Bo"], 0)
        self.assertEqual(bj.encode(tally), {"visits": {"Ann": 2}, "total": 7})
        self.assertRaisesRegex(bj.Refused, "visits", bj.decode, Tally, {"visits": {"Ann": -1}})
