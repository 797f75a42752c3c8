"""Fills etcd with copies of objects that the API server itself has stored.

Creating 150,000 pods through the API would take a quarter of an hour. A copy differs from its
original only in names of equal length, so it stays the protobuf that the server wrote.
"""

import base64
import http.client
import json
import time
import uuid
from urllib.parse import urlsplit

_PER_TRANSACTION = 120
_DAY = 24 * 3600
_FOLDERS = {"services": "services/specs", "nodes": "minions", "ingresses": "ingress"}
_BUILT_IN = ("discovery.k8s.io", "networking.k8s.io")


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
        kube, metadata, began = self._plane.kube, manifest["metadata"], int(time.time())
        kube.apply(manifest)
        kube.patch(manifest, then or {})
        path = kube.path_of(manifest)
        uid = kube.must("GET", path)["metadata"]["uid"]
        folder = _folder(manifest["apiVersion"], path.split("/")[-2])
        key = "/".join(
            filter(None, ("/registry", folder, metadata.get("namespace"), metadata["name"]))
        )
        where = {"key": _encode(key.encode())}
        stored = base64.b64decode(self._call("range", where)["kvs"][0]["value"])
        self._call("deleterange", where)
        for second in range(began, int(time.time()) + 1):
            stored = _redate(stored, second, began)

        def copy(replacements, age=_DAY):
            """`age` is in seconds. Checks pass over what was made just now."""
            new_key, value = key, stored.replace(uid.encode(), str(uuid.uuid4()).encode())
            for old, new in replacements.items():
                assert len(old) == len(new), (old, new)
                new_key, value = (
                    new_key.replace(old, new),
                    value.replace(old.encode(), new.encode()),
                )
            value = _redate(value, began, began - age)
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


def _folder(api_version, plural):
    group = api_version.rpartition("/")[0]
    is_custom = "." in group and group not in _BUILT_IN
    return f"{group}/{plural}" if is_custom else _FOLDERS.get(plural, plural)


def _redate(stored, old, new):
    """Custom resources hold a time as text, and built-in kinds as a varint of five bytes."""

    def text(second):
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(second)).encode()

    def varint(second):
        return bytes((second >> 7 * n) & 127 | 128 * (n < 4) for n in range(5))

    return stored.replace(text(old), text(new)).replace(varint(old), varint(new))
