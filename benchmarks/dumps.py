"""`check -f` on a whole cluster, saved as kubectl prints it and as a snapshot."""

import json
import subprocess
import textwrap
from datetime import UTC, datetime

import yaml

from benchmarks.meters import run_once
from benchmarks.population import has_scratch, node_name
from benchmarks.workload import app_pod
from kube_blindspot.demo.replay import bundled_manifests
from tests.support.builders.kube import node
from tests.support.servers.exporter import BLINDSPOT, isolated_environment

_MARKS = ("the-app", "the-namespace", "the-suffix", "the-node")


def _as_json(item):
    return textwrap.indent(json.dumps(item, indent=4), " " * 8)


def _as_yaml(item):
    return yaml.safe_dump([item])


_FORMATS = {
    "json": (_as_json, '{"apiVersion": "v1", "items": [\n', ",\n", '\n], "kind": "List"}\n'),
    "yaml": (_as_yaml, "apiVersion: v1\nitems:\n", "", "kind: List\n"),
}


def _items(size, write):
    """Pods are filled in as text: writing 150,000 as YAML would take longer than reading them."""
    for incident in bundled_manifests(datetime.now(UTC)):
        if incident.raw:
            yield write(json.loads(incident.raw))
    for number in range(size.nodes):
        yield write(node(node_name(number)))
    pods = [write(app_pod(*_MARKS, scratch=scratch)) for scratch in (False, True)]
    for number in range(size.pods):
        text = pods[has_scratch(number)]
        for mark, value in zip(_MARKS, size.pod(number), strict=True):
            text = text.replace(mark, value)
        yield text


def _check(path):
    run = run_once("check", "-f", path)
    assert run.code == 1, "the incidents were not found"
    return {
        f"{path.name} MB": path.stat().st_size / 1e6,
        f"{path.name} cpu s": run.cpu,
        f"{path.name} MiB": run.mib,
    }


def write_lists(size, folder):
    paths = {suffix: folder / f"list.{suffix}" for suffix in _FORMATS}
    for suffix, (write, opening, between, closing) in _FORMATS.items():
        with paths[suffix].open("w") as file:
            for position, item in enumerate(_items(size, write)):
                file.write((between if position else opening) + item)
            file.write(closing)
    return paths


def measure(size, folder):
    figures = {}
    for path in write_lists(size, folder).values():
        figures |= _check(path)
    snapshot = folder / "snapshot.json"
    command = [*BLINDSPOT, "snapshot", "-f", folder / "list.json", "-o", snapshot]
    subprocess.run(command, env=isolated_environment(), check=True, capture_output=True)
    return figures | _check(snapshot)
