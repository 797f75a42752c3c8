"""Fills etcd with copies of objects that the API server itself has stored.

Creating 150,000 pods through the API would take a quarter of an hour. A copy differs from its
original only in names of equal length, so it stays the protobuf that the server wrote.
"""

import base64
import http.client
import json
import uuid
from urllib.parse import urlsplit

_PER_TRANSACTION = 120


class Cloner:
    def __init__(self, plane):
        self._plane = plane
        self._etcd = http.client.HTTPConnection(urlsplit(plane.etcd_url).netloc, timeout=120)
        self._pending = []

    def _call(self, method, body):
        self._etcd.request("POST", f"/v3/kv/{method}", json.dumps(body))
        answer = json.loads(self._etcd.getresponse().read())
        assert "error" not in answer, answer
        return answer

    def template(self, manifest, then=None):
        """Store an object, take it out again, and return a function that writes copies of it."""
        kube, metadata = self._plane.kube, manifest["metadata"]
        kube.apply(manifest)
        kube.patch(manifest, then or {})
        path = kube.path_of(manifest)
        uid = kube.must("GET", path)["metadata"]["uid"]
        plural = path.split("/")[-2]
        folder = {"services": "services/specs", "nodes": "minions"}.get(plural, plural)
        key = "/".join(
            filter(None, ("/registry", folder, metadata.get("namespace"), metadata["name"]))
        )
        where = {"key": _encode(key.encode())}
        stored = base64.b64decode(self._call("range", where)["kvs"][0]["value"])
        self._call("deleterange", where)

        def copy(replacements):
            new_key, value = key, stored.replace(uid.encode(), str(uuid.uuid4()).encode())
            for old, new in replacements.items():
                assert len(old) == len(new), (old, new)
                new_key, value = (
                    new_key.replace(old, new),
                    value.replace(old.encode(), new.encode()),
                )
            put = {"key": _encode(new_key.encode()), "value": _encode(value)}
            self._pending.append({"requestPut": put})
            if len(self._pending) == _PER_TRANSACTION:
                self.flush()

        return copy

    def flush(self):
        self._call("txn", {"success": self._pending})
        self._pending = []


def _encode(data):
    return base64.b64encode(data).decode()
