"""Times scrapes and probes until its input closes, then prints the times.

A process of its own, so that it does not wait for the one that makes the load.
"""

import http.client
import json
import select
import sys
import time

_PAUSE = 0.05


def main(address):
    connection, times = http.client.HTTPConnection(address), {"/metrics": [], "/healthz": []}
    while not select.select([sys.stdin], [], [], 0)[0]:
        for path, seen in times.items():
            start = time.monotonic()
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            with connection.getresponse() as response:
                response.read()
            seen.append(time.monotonic() - start)
            assert response.status == 200, (path, response.status)
            time.sleep(_PAUSE)
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
