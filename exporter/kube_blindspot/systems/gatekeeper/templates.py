"""The source code of a ConstraintTemplate, as text."""

import re
from collections.abc import Iterator
from typing import Any

from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.expressions.source_text import plain_code
from kube_blindspot.systems.gatekeeper.records import TEMPLATES

_OBJECT_GET = re.compile(r"object\.get\(([\w.]++), *+(\"\w++\"|\[[\w\", ]*+\])")


@derived()
def read_template(cluster: Cluster, key: Key) -> tuple[str, str]:
    template = cluster.table(TEMPLATES).get(key)
    if template is None:
        return "", ""
    parts = []
    for target in template.spec.targets:
        parts += [plain_code(rego, "#") for rego in (target.rego, *target.libs)]
        for code in target.code:
            comment = "#" if code.engine == "Rego" else "//"
            parts += [plain_code(text, comment) for text in _texts(code.source)]
    dotted = _OBJECT_GET.sub(lambda get: ".".join(re.findall(r"\w+", get[0])[2:]), "\n".join(parts))
    return template.spec.crd.spec.names.kind, dotted


def _texts(source: Any) -> Iterator[str]:
    pending = [source]
    for part in pending:
        if isinstance(part, str):
            yield part
        elif isinstance(part, list):
            pending += part
        elif isinstance(part, dict):
            pending += [value for key, value in part.items() if not key.startswith("message")]
