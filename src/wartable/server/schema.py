"""Prints the OpenAPI schema, from which the client's types are generated."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from wartable.server.app import create_app
from wartable.server.store import Store

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        print(msgspec.json.encode(create_app(store).openapi_schema.to_schema()).decode())
        store.close()
