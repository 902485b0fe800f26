"""Schemathesis sends our own API what its schema allows, and what it does not. Nothing may be a 5xx."""

import json
import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.server.sitter import PERSON, Sitter
from wartable.server import guards

EXAMPLES = int(os.environ.get("WARTABLE_EXAMPLES", 6))


@pytest.fixture
def unhurried(monkeypatch):
    for limit in ("REQUESTS_A_SECOND", "REMARKS_IN_TEN_SECONDS", "OPENINGS_A_MINUTE"):
        monkeypatch.setattr(guards, limit, 10**6)


def fuzz(http, operation):
    """Uses a real match and army, and the right serial, so that requests get past the door."""
    sitter = Sitter(http, (PERSON, PERSON))
    army = http.post("/api/internal/games/deadgods/armies", json={}).json()["id"]
    id = sitter.path.rsplit("/")[-1] if "/matches/" in operation.path else army
    cases = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]
    statuses = set()

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.one_of(cases if operation.body else cases[:1]), st.sampled_from(["deadgods", "damocles", "wh40k"])
    )
    def send(case, game):
        named = {"game": "deadgods" if "{id}" in operation.path else game, "id": id}
        path = operation.path.format_map({**(case.path_parameters or {}), **named})
        body = case.body
        if isinstance(body, dict) and "serial" in body:
            body = body | {"serial": sitter.stored()["serial"]}
        content = body if isinstance(body, bytes) else json.dumps(body, default=repr)
        reply = http.request(case.method, path, content=content)
        assert reply.status_code < 500, (case.method, path, body)
        assert reply.is_success or reply.json()["detail"]
        statuses.add(reply.status_code)

    send()
    return statuses


def test_no_request_causes_a_server_error(http, unhurried):
    schema = schemathesis.openapi.from_dict(http.get("/api/internal/schema/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30
    assert {200, 201, 400, 422} <= {status for operation in operations for status in fuzz(http, operation)}
