"""The floor for start-up: reads the same paged lists at once, and decodes nothing."""

import asyncio
import json
import re
import ssl
import sys

import aiohttp

from kube_blindspot.sources.bodies import Body

_CONTINUE = re.compile(rb'"continue":"([^"]+)"')


async def read(session, url, query, accept):
    while True:
        headers = {"Accept": accept, "Accept-Encoding": "gzip"}
        async with session.get(url, params=query, headers=headers) as response:
            response.raise_for_status()
            body = (await Body.of(response)).whole()
        token = _CONTINUE.search(body[:2000]) or _CONTINUE.search(body[-2000:])
        if not token:
            return
        query = query | {"continue": token[1].decode()}


async def main(server, ca_file, token, lists):
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=ca_file))
    headers = {"Authorization": f"Bearer {token}"}
    async with aiohttp.ClientSession(
        server, connector=connector, headers=headers, auto_decompress=False
    ) as session:
        await asyncio.gather(*(read(session, *each) for each in json.loads(lists)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
