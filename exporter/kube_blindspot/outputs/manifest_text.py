"""A step's change as YAML, for someone who changes the cluster through git."""

import json
from typing import Any

from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.model.advice import Step
from kube_blindspot.outputs.yaml_text import to_yaml


def as_yaml(step: Step) -> str:
    """Empty unless something deploys the object, and the command says the whole change."""
    if not step.deployer or not (change := step.change):
        return ""
    ref, arguments = change.object, change.arguments
    if change.verb == "patch" and arguments[-2:-1] == ("-p",):
        body = json.loads(arguments[-1])
        if isinstance(body, list):
            target = {"kind": ref.kind, **_names(ref)}
            return to_yaml({"patches": [{"target": target, "patch": to_yaml(body)}]})
        return _fragment(ref, body)
    words = [word for word in arguments if not word.startswith("-")]
    if change.verb in ("annotate", "label") and words:
        pairs = (word.partition("=") for word in words)
        marks = {
            key if is_set else key[:-1]: value if is_set else None for key, is_set, value in pairs
        }
        return _fragment(
            ref, {"metadata": {"labels" if change.verb == "label" else "annotations": marks}}
        )
    return ""


def _names(ref: ObjectRef) -> dict[str, str]:
    return {"name": ref.name} | ({"namespace": ref.namespace} if ref.namespace else {})


def _fragment(ref: ObjectRef, body: dict[str, Any]) -> str:
    metadata = _names(ref) | body.pop("metadata", {})
    return to_yaml({"apiVersion": ref.api_version, "kind": ref.kind, "metadata": metadata, **body})
