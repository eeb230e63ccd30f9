"""Files that users take away."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def streamed(chunks: Iterator[str] | Iterator[bytes], content_type: str) -> StreamingHttpResponse:
    """Under ASGI, Django would gather a plain iterator into memory before sending any of it."""

    @sync_to_async
    def next_chunk() -> str | bytes | None:
        try:
            return next(chunks, None)
        finally:
            # Back to the pool, or a few stalled or broken downloads would starve every table.
            if not connection.in_atomic_block:
                connection.close()

    async def one_by_one() -> AsyncIterator[Any]:
        while (chunk := await next_chunk()) is not None:
            yield chunk

    return StreamingHttpResponse(one_by_one(), content_type=content_type)


def as_download(response: HttpResponseBase, words: Iterable[str], suffix: str) -> HttpResponseBase:
    name = f"{slugify(' '.join(words), allow_unicode=True)[:100]}.{suffix}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
