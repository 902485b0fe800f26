"""Every error, as JSON with a `detail` that a player can read."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException

from wartable.engine.errors import IllegalAnswer, InputError
from wartable.server.database import NotFound, StoreError
from wartable.server.keys import Forbidden, NoKey
from wartable.server.ledger import Stale
from wartable.server.messages import Problem

_STATUSES = (
    (InputError, 400),
    (NoKey, 401),
    (Forbidden, 403),
    (NotFound, 404),
    (Stale, 409),
    (StoreError, 503),
)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    status, problem = _explain(error)
    if status == 500:
        logging.getLogger("wartable").error("%s %s failed", request.method, request.url.path, exc_info=error)
    return Response(problem, status_code=status)


def _explain(error: Exception) -> tuple[int, Problem]:
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return status, Problem(str(error))
    if isinstance(error, IllegalAnswer):
        return 422, Problem(error.reason, error.rule)
    if isinstance(error, RecursionError):
        return 400, Problem("The request is nested too deeply.")
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        causes = "; ".join(f"{item.get('key')}: {item.get('message')}" for item in error.extra)
        return 400, Problem(f"The request is not valid. {causes}"[:500])
    if isinstance(error, HTTPException) and error.status_code < 500:
        too_large = error.status_code == 413
        return error.status_code, Problem(
            "That is larger than the server accepts." if too_large else error.detail
        )
    return 500, Problem("Wartable hit a fault of its own. The game is as it was last saved.")
