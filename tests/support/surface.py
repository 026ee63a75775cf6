"""The public surface, one fact a line. At a release, record it from the root of the project:

PYTHONPATH=tests python -m support.surface > tests/fixtures/surface.txt
"""

import inspect

import typer
from typing_extensions import is_typeddict

import segmenter
from app.cli.main import cli
from app.http.application import describe_app
from app.settings import Settings


def _signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    yield f"{name} requires ({', '.join(required)})"
    for position, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield f"{name} takes options as keywords"
            continue
        place = "by keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"at {position}"
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name} takes {parameter.name}{default} {place}"


def _library():
    for name in segmenter.__all__:
        value = getattr(segmenter, name)
        yield f"segmenter exports {name}"
        if is_typeddict(value):
            yield from (f"{name} has the key {key}" for key in value.__annotations__)
        elif inspect.isclass(value):
            yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-1])
            for member, function in inspect.getmembers(value, inspect.isfunction):
                if member == "__init__" or not member.startswith("_"):
                    yield from _signature(f"{name}.{member}", function)
        else:
            yield from _signature(name, value)


def _values(schema):
    """The types and the listed values that a JSON schema allows."""
    for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _values(branch)
    if "$ref" in schema:
        yield schema["$ref"].rpartition("/")[2]
    elif "enum" in schema:
        yield from map(repr, schema["enum"])
    elif "items" in schema:
        yield from (f"a list of {value}" for value in _values(schema["items"]))
    elif "type" in schema:
        yield schema["type"]


def _service():
    specification = describe_app().openapi()
    for path, operations in specification["paths"].items():
        for verb, operation in operations.items():
            route = f"{verb.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                yield from (f"{route}?{parameter['name']} may be {value}" for value in _values(parameter["schema"]))
            for status, response in operation["responses"].items():
                yield from (f"{route} answers {status} as {media}" for media in response.get("content", ()))
    for name, schema in specification["components"]["schemas"].items():
        yield from (f"{name} always has {field}" for field in schema.get("required", ()))
        for field, part in schema["properties"].items():
            yield from (f"{name}.{field} may be {value}" for value in _values(part))
    yield from (f"SEGMENTER_{name.upper()} is a setting" for name in Settings.model_fields)


def _commands():
    root = typer.main.get_command(cli)
    for name, command in {"": root, **root.commands}.items():
        usage = f"segmenter {name}".strip()
        yield f"{usage} is a command"
        for parameter in command.params:
            yield from (f"{usage} takes {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))


def public_surface():
    return {*_library(), *_service(), *_commands()}


if __name__ == "__main__":
    print(*sorted(public_surface()), sep="\n")
