"""How late one check's change shows while another check takes all the time that it can get."""

import asyncio
import itertools
import re
import time

import aiohttp

from benchmarks.churn import MERGE_PATCH, api_session
from benchmarks.cloning import Cloner
from benchmarks.meters import p99, timed_get
from benchmarks.population import Size, node_name, restart_api_server
from benchmarks.scenarios import answer_times, change_delays, exporter_on
from tests.support.builders.autoscaler import bare
from tests.support.builders.kube import manifest, node
from tests.support.builders.longhorn import CRDS, longhorn_node
from tests.support.builders.node_pools import group, status

SIZE, _PODS = Size(200, findings=10), 1000
_NODE, _POD = "pool9-99994", "app-99991"
_EACH_WITH_EACH = {
    "name": "pod_labels_repeated",
    "resource": {"group": "", "kind": "Pod"},
    "related": {"pods": {"group": "", "kind": "Pod"}},
    "when": "pods.filter(p, p.metadata.labels == object.metadata.labels).size() > 1",
}


def populate(plane):
    plane.kube.install(*CRDS)
    pools = (group(f"pool{number}", 0, 1000, SIZE.nodes // 10) for number in range(10))
    plane.kube.apply(
        status(*pools, time="2100-01-01 00:00:00 +0000 UTC"), manifest("v1", "Namespace", "shop")
    )
    cloner = Cloner(plane)
    new_node, new_pod = cloner.template(node(_NODE)), cloner.template(bare(_POD, "shop", on=_NODE))
    for number in range(SIZE.nodes):
        new_node({_NODE: node_name(number)})
    for number in range(_PODS):
        new_pod({_POD: f"app-{number:05}", _NODE: node_name(number % SIZE.nodes)})
    cloner.flush()
    plane.kube.apply(*(longhorn_node(node_name(number)) for number in range(SIZE.findings)))
    restart_api_server(plane)


async def measure(plane, seconds):
    with exporter_on(plane, "--checks=custom,longhorn", custom=[_EACH_WITH_EACH]) as (exporter, _):
        async with api_session(plane) as api, aiohttp.ClientSession(exporter.url) as http:
            before, start = await _read(http, "judging_seconds_total"), time.monotonic()
            churn = asyncio.create_task(_change_a_pod(api))
            delays, answers = await asyncio.gather(
                change_delays(api, http, SIZE, seconds),
                answer_times(exporter, asyncio.sleep(seconds)),
            )
            churn.cancel()
            used = await _read(http, "judging_seconds_total") - before
            return {
                "slow check's share of time": used / (time.monotonic() - start),
                "slow check's pass s": await _read(http, "duration_seconds"),
                "other's change p99 s": p99(delays),
                "other's change most s": max(delays),
                **{f"{path} p99 ms": 1000 * p99(times) for path, times in answers.items()},
            }


async def _read(http, name):
    text = (await timed_get(http, "/metrics"))[0]
    return float(
        re.search(rf'^blindspot_check_{name}{{check="custom"}} (.*)', text, re.MULTILINE)[1]
    )


async def _change_a_pod(api):
    for turn in itertools.count():
        patch = {"metadata": {"labels": {"turn": str(turn)}}}
        path = "/api/v1/namespaces/shop/pods/app-00000"
        (await api.patch(path, json=patch, headers=MERGE_PATCH)).release()
        await asyncio.sleep(2)
