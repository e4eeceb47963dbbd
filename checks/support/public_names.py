"""Prints the shape of each name in `blackjack.__all__` as JSON, for whichever version can be imported."""

import dataclasses
import enum
import inspect
import json

import blackjack


def shape(value: object) -> dict[str, object]:
    """The members of a record or a collection, in order, and how many arguments a callable takes."""
    if isinstance(value, dict):
        return {"members": list(value)}
    if isinstance(value, enum.EnumMeta):
        return {"members": [f"{member.name}={member.value}" for member in value]}
    if isinstance(value, type) and issubclass(value, Exception):
        return {"members": []}
    if dataclasses.is_dataclass(value):
        members = [field.name for field in dataclasses.fields(value)]
    else:
        members = list(getattr(value, "_fields", ()))
    parameters = inspect.signature(value).parameters.values()
    required = [parameter for parameter in parameters if parameter.default is parameter.empty]
    return {"members": members, "fewest_arguments": len(required), "most_arguments": len(parameters)}


if __name__ == "__main__":
    print(json.dumps({name: shape(getattr(blackjack, name)) for name in blackjack.__all__}))
