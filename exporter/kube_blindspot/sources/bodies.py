"""Reads a page of several megabytes with as few copies as possible."""

import zlib

import aiohttp

_GZIP = 16 + zlib.MAX_WBITS
_BEST_RATIO_OF_DEFLATE = 1032


async def whole_body(response: aiohttp.ClientResponse) -> bytes | bytearray:
    """For a response that aiohttp was told not to inflate."""
    # Not response.read(): it holds every chunk until it has joined them, twice the page.
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
    if response.headers.get("Content-Encoding", "").lower() != "gzip":
        return body
    # gzip ends with its inflated size, so one buffer of just that size will do.
    size = min(int.from_bytes(body[-4:], "little"), len(body) * _BEST_RATIO_OF_DEFLATE)
    try:
        return zlib.decompress(body, _GZIP, size)
    except zlib.error as error:
        raise aiohttp.ClientPayloadError(str(error)) from None
