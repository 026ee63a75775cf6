"""Schemathesis on one option at a time, with a sound meeting: a wholly random request is seldom answered."""

import json

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from support import EXAMPLE, ROOT

from segmenter.formats.writing import WRITERS

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
TURNS = json.loads(EXAMPLE.read_text())["turns"][:30]
SEGMENTS = [{"start": 0, "end": 26, "title": "Battery"}, {"start": 26, "end": 50, "title": "Launch"}]
NEAR_THE_MEETING = {"type": "number", "minimum": 0, "maximum": 400}
# Where chance would never meet a value that can be used, it chooses among some.
LIKELY = {
    "pinned": {
        "type": "array",
        "minItems": 1,
        "items": {
            "type": "object",
            "properties": {"turn": {"type": "integer", "minimum": 0, "maximum": 31}, "time": NEAR_THE_MEETING},
            "additionalProperties": False,
            "minProperties": 1,
            "maxProperties": 1,
        },
    },
    "max_seconds": NEAR_THE_MEETING,
    "language": {"type": "string", "enum": ["en", "de", "pt-BR", "zh", "klingon", ""]},
    "encoding": {"type": "string", "enum": ["utf-8", "windows-1252", "utf-16", "rot13", ""]},
}


@pytest.fixture
def specification():
    return json.loads((ROOT / "openapi/openapi.json").read_text())


def values_of(name, schema):
    return LIKELY.get(name) or {"anyOf": [it for it in schema.get("anyOf", [schema]) if it.get("type") != "null"]}


def fuzz(server, specification, path, complete):
    """The statuses of generated requests, each of which fits the specification."""
    statuses = set()

    @settings(max_examples=12)
    @given(schemathesis.openapi.from_dict(specification)[path]["POST"].as_strategy())
    def send(case):
        complete(case)
        statuses.add(case.call_and_validate(base_url=server.url, checks=CHECKS).status_code)

    send()
    return statuses


@pytest.mark.parametrize("name", ["pinned", "agenda", "live", "max_seconds", "titles", "language"])
def test_an_option_in_the_body(server, specification, name):
    schemas = specification["components"]["schemas"]
    option = values_of(name, schemas["Options"]["properties"][name])
    schemas["Options"] |= {"properties": {name: option}, "required": [name]}
    options = {"options": {"$ref": "#/components/schemas/Options"}}
    schemas["Meeting"] |= {"properties": options, "required": ["options"], "additionalProperties": False}
    assert 200 in fuzz(server, specification, "/segment", lambda case: case.body.update(turns=TURNS))


@pytest.mark.parametrize("name", ["agenda", "max_seconds", "titles", "encoding", "output"])
def test_an_option_in_the_query(server, specification, name):
    operation = specification["paths"]["/segment/file"]["post"]
    [parameter] = [it for it in operation["parameters"] if it["name"] == name]
    operation["parameters"] = [parameter | {"required": True, "schema": values_of(name, parameter["schema"])}]
    operation["requestBody"]["content"] = {"text/plain": {"schema": {"type": "string", "enum": [json.dumps(TURNS)]}}}
    assert 200 in fuzz(server, specification, "/segment/file", lambda case: None)


@pytest.mark.parametrize("output", WRITERS)
def test_any_titles_make_a_chapter_file(server, specification, output):
    operation = specification["paths"]["/chapters"]["post"]
    [parameter] = [it for it in operation["parameters"] if it["name"] == "output"]
    assert output in parameter["schema"]["enum"]
    parameter["schema"]["enum"] = [output]
    operation["parameters"] = [parameter]
    titles = {"type": "array", "items": {"type": ["string", "null"]}, "minItems": 2, "maxItems": 2}
    operation["requestBody"]["content"] = {"application/json": {"schema": titles}}

    def complete(case):
        case.body = {"segments": [it | {"title": title} for it, title in zip(SEGMENTS, case.body, strict=True)]}

    assert fuzz(server, specification, "/chapters", complete) == {200}
