import pytest
from litestar.testing import TestClient

from tests.server.sitter import key_header
from wartable.server.app import create_app
from wartable.server.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def http(store):
    """One browser. `sitter.Browser(http)` is another."""
    with TestClient(create_app(store), base_url="http://127.0.0.1", raise_server_exceptions=False) as client:
        client.headers.update(key_header())
        yield client
