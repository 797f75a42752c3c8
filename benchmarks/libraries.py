"""What the usual library would cost where the exporter has code of its own.

Each figure comes from a fresh process, so that one peak of memory does not hide another.
"""

import json
import subprocess
import sys

from benchmarks.dumps import write_lists
from benchmarks.population import Size

_TIMED = """
import json, re, time
def peak():
    return int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]) / 1024
{prepare}
before, start = peak(), time.process_time()
{work}
print(json.dumps([time.process_time() - start, peak() - before]))
"""
_SCRAPE = """
from datetime import UTC, datetime
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.parser import text_string_to_metric_families
from kube_blindspot.outputs.exposition import Exposition
from tests.support.builders.widgets import WIDGET_CHECK, widget
from tests.support.judging import Watched
judged = Watched(WIDGET_CHECK, [widget(f"w{n}", broken=True) for n in range(500)])
ours, now = Exposition(judged.config), datetime.now(UTC)
families = list(text_string_to_metric_families(ours.render(judged.engine.report, now).decode()))
registry = CollectorRegistry()
registry.register(type("Same", (), {"collect": lambda _: families})())
"""


def _cost(title, prepare, work):
    code = _TIMED.format(prepare=prepare, work=work)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    seconds, mib = json.loads(done.stdout.splitlines()[-1])
    return {f"{title} cpu s": seconds, f"{title} MiB": mib}


def measure(folder):
    paths = write_lists(Size(100), folder)
    figures = _cost(
        "kubernetes-asyncio", "import aiohttp, yaml", "import kubernetes_asyncio.config"
    )
    for suffix, load in (
        ("yaml", "yaml.load(file, yaml.CSafeLoader)"),
        ("json", "json.load(file)"),
    ):
        prepare = (
            "import yaml; from kube_blindspot.documents import read_pieces\n"
            f"file = open({str(paths[suffix])!r}, 'rb')"
        )
        figures |= _cost(f"library {suffix}", prepare, load)
        figures |= _cost(f"our {suffix}", prepare, "for _ in read_pieces('list', file): pass")
    repeat = "for _ in range(100): "
    figures |= _cost("library, 100 scrapes", _SCRAPE, repeat + "generate_latest(registry)")
    render = "ours.render(judged.engine.report, now)"
    return figures | _cost("our 100 scrapes", _SCRAPE, repeat + render)
