"""Files in and out."""

import re

from litestar import Response


def attachment(content: bytes, name: str, suffix: str, media_type: str) -> Response[bytes]:
    # Names are users' text, so only plain letters of one reach the header.
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:80] or "wartable"
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{suffix}"'}
    return Response(content, media_type=media_type, headers=headers)
