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
from tests.support.builders.autoscaler import bare, host
from tests.support.builders.kube import manifest
from tests.support.builders.longhorn import CRDS, longhorn_node
from tests.support.builders.node_pools import group, status

SIZE, _PODS = Size(200, findings=10), 2000
_NODE, _POD = "pool9-99994", "app-99991"


def populate(plane):
    """Idle, blocked nodes. Every pod repels others by zone, so each is compared with each."""
    plane.kube.install(*CRDS)
    pools = (group(f"pool{number}", 0, 1000, SIZE.nodes // 10) for number in range(10))
    plane.kube.apply(
        status(*pools, time="2100-01-01 00:00:00 +0000 UTC"), manifest("v1", "Namespace", "shop")
    )
    term = {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": _POD}}}
    affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    cloner = Cloner(plane)
    node = cloner.template(host(_NODE), then={"spec": {"taints": None}})
    pod = cloner.template(bare(_POD, "shop", on=_NODE, spec={"affinity": affinity}))
    for number in range(SIZE.nodes):
        node({_NODE: node_name(number)})
    for number in range(_PODS):
        pod({_POD: f"app-{number:05}", _NODE: node_name(number % SIZE.nodes)})
    cloner.flush()
    plane.kube.apply(*(longhorn_node(node_name(number)) for number in range(SIZE.findings)))
    restart_api_server(plane)


async def measure(plane, seconds):
    with exporter_on(plane, "--checks=autoscaler,longhorn") as (exporter, _):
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
        re.search(rf'^blindspot_check_{name}{{check="autoscaler"}} (.*)', text, re.MULTILINE)[1]
    )


async def _change_a_pod(api):
    for turn in itertools.count():
        patch = {"metadata": {"labels": {"turn": str(turn)}}}
        path = "/api/v1/namespaces/shop/pods/app-00000"
        (await api.patch(path, json=patch, headers=MERGE_PATCH)).release()
        await asyncio.sleep(2)
