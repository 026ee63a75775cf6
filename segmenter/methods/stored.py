"""Between a method's dataclasses and the built-ins and arrays of a model file. A field's name is its stored key."""

from dataclasses import fields, is_dataclass
from typing import Annotated, Any, get_args, get_origin

# Fields that were renamed after a release, and the keys that files still use.
_KEYS = {
    "neighbourhood": "rivalry",
    "suppression": "crowding",
    "adaptive_threshold": "easing",
    "damping_power": "rivals_power",
    "damping_floor": "usual_rivals",
}


def to_plain(value: Any) -> Any:
    if hasattr(value, "to_plain"):
        return value.to_plain()
    if is_dataclass(value):
        return {_KEYS.get(field.name, field.name): to_plain(getattr(value, field.name)) for field in fields(value)}
    return [*map(to_plain, value)] if isinstance(value, list) else value


def from_plain(kind: Any, plain: Any) -> Any:
    """A value of the type `kind`. An `Annotated` type's extras are further arguments to its own `from_plain`."""
    kind, *extras = get_args(kind) if get_origin(kind) is Annotated else [kind]
    if hasattr(kind, "from_plain"):
        return kind.from_plain(plain, *extras)
    if isinstance(kind, type) and is_dataclass(kind):
        by_key = {_KEYS.get(field.name, field.name): field for field in fields(kind)}
        return kind(**{by_key[key].name: from_plain(by_key[key].type, part) for key, part in plain.items()})
    return [from_plain(get_args(kind)[0], part) for part in plain] if get_origin(kind) is list else plain
