import pytest

from tests.support.builders.autoscaler import (
    DELETING,
    IDLE,
    UNREMOVABLE,
    bare,
    container,
    host,
    judge,
    last_step,
    tainted,
    watch,
    workload,
)
from tests.support.builders.kube import ago, manifest

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
HOSTNAME = "kubernetes.io/hostname"
RESERVED = host("durable", spec={"taints": [{"key": "db", "value": "x", "effect": "NoSchedule"}]})
PORT = {"containers": [container(ports=[{"containerPort": 80, "hostPort": 80}])]}
CLAIM = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}
TWIN = workload("twin", on="durable", labels={"app": "app"})


def terms(key, operator, *values):
    expression = {"key": key, "operator": operator, "values": list(values)}
    return {"nodeSelectorTerms": [{"matchExpressions": [expression]}]}


def wanting(*expression):
    return bare(spec={"affinity": {"nodeAffinity": {REQUIRED: terms(*expression)}}})


def affinity(kind, app, key=HOSTNAME):
    term = {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}
    return {"affinity": {kind: {REQUIRED: [term]}}}


def spread(skew, when="DoNotSchedule"):
    constraint = {
        "maxSkew": skew,
        "topologyKey": HOSTNAME,
        "whenUnsatisfiable": when,
        "labelSelector": {"matchLabels": {"app": "app"}},
    }
    return bare(spec={"topologySpreadConstraints": [constraint]})


def volume(*expression):
    spec = {
        "claimRef": {"namespace": "default", "name": "data"},
        "nodeAffinity": {"required": terms(*expression)},
    }
    return manifest("v1", "PersistentVolume", "data", spec=spec)


def filler(cpu):
    return workload("filler", on="durable", cpu=cpu)


NO_ROOM = {
    "too little CPU": [bare(cpu="1"), filler("3001m")],
    "too little for two together": [bare(cpu="600m"), bare("second", cpu="600m"), filler("3")],
    "too little memory": [bare(), host("durable", status={"allocatable": {"memory": "50Mi"}})],
    "no pod slot": [bare(), filler("0"), host("durable", status={"allocatable": {"pods": "1"}})],
    "no such device": [bare(spec={"containers": [container(requests={"x.io/fpga": "1"})]})],
    "a cordon": [bare(), host("durable", spec={"unschedulable": True})],
    "a node being drained": [bare(), tainted(DELETING, "durable", minutes=1)],
    "an unready node": [
        bare(),
        host("durable", status={"conditions": [{"type": "Ready", "status": "Unknown"}]}),
    ],
    "a taint": [bare(spec={"tolerations": [{"key": "db", "value": "y"}]}), RESERVED],
    "a node selector": [bare(spec={"nodeSelector": {HOSTNAME: IDLE}})],
    "node affinity": [wanting("zone", "NotIn", "a")],
    "a bound that is no number": [wanting("zone", "Gt", "many")],
    "a host port in use": [bare(spec=PORT), workload("web", on="durable", spec=PORT)],
    "its own anti-affinity": [bare(spec=affinity("podAntiAffinity", "app")), TWIN],
    "anti-affinity across a zone": [
        bare(spec=affinity("podAntiAffinity", "app", "zone")),
        TWIN,
        host("spare"),
    ],
    "a resident's anti-affinity": [
        bare(),
        workload("db", on="durable", spec=affinity("podAntiAffinity", "app")),
    ],
    "a resident's anti-affinity across a zone": [
        bare(),
        workload("db", on="durable", spec=affinity("podAntiAffinity", "app", "zone")),
        host("spare"),
    ],
    "the zone of a pod that moved first": [
        bare(),
        workload("db", cpu="1", spec=affinity("podAntiAffinity", "app", "zone")),
        host("spare"),
    ],
    "the anti-affinity of a pod that moved first": [
        bare(),
        workload("db", cpu="1", spec=affinity("podAntiAffinity", "app")),
    ],
    "affinity to a pod that stays": [
        bare(spec=affinity("podAffinity", "agent")),
        workload("agent", owner="DaemonSet"),
    ],
    "a spread constraint": [spread(1), TWIN],
    "a local volume, and no room either": [
        bare(spec=CLAIM),
        volume(HOSTNAME, "In", IDLE),
        filler("4"),
    ],
    "a volume whose zone has a full node": [
        bare(spec=CLAIM),
        volume("zone", "In", "a"),
        filler("4"),
        host("far", "b"),
    ],
    "a new pod's local volume": [
        workload(spec=CLAIM, status={"startTime": ago(minutes=5)}),
        volume(HOSTNAME, "In", IDLE),
    ],
}


@pytest.mark.parametrize("tie", [(HOSTNAME, "In", IDLE), ("zone", "In", "a")])
def test_a_volume_that_no_other_node_reaches_keeps_the_node(tie):
    judged = judge(workload(spec=CLAIM), volume(*tie), host("durable", "b"))
    [(cause, culprit)] = judged.causes()
    assert (cause, culprit.partition("/")[0]) == ("volume_affinity", "PersistentVolume")


@pytest.mark.parametrize("objects", NO_ROOM.values(), ids=NO_ROOM)
def test_quiet_when_the_pods_would_not_fit(objects):
    judged = judge(*objects)
    assert judged.findings() == []
    assert last_step(judged) == ("pods fit elsewhere", "no")


ROOM = {
    "an exact fit": [bare(cpu="1"), filler("3")],
    "a fit over two nodes": [
        bare(cpu="600m"),
        bare("second", cpu="600m"),
        filler("3"),
        host("spare", status={"allocatable": {"cpu": "700m"}}),
    ],
    "room held by an expendable pod": [
        bare(),
        workload("filler", on="durable", cpu="4", spec={"priority": -100}),
    ],
    "a DaemonSet pod need not fit": [
        bare(),
        workload("agent", owner="DaemonSet", spec={"nodeSelector": {HOSTNAME: IDLE}}),
    ],
    "a tolerated taint": [bare(spec={"tolerations": [{"operator": "Exists"}]}), RESERVED],
    "node affinity": [wanting("cores", "Gt", "2"), host("durable", labels={"cores": "4"})],
    "anti-affinity with a free node": [
        bare(spec=affinity("podAntiAffinity", "app")),
        TWIN,
        host("spare"),
    ],
    "a zone that a resident leaves open": [
        bare(),
        workload("db", on="durable", spec=affinity("podAntiAffinity", "app", "zone")),
        host("spare", zone="b"),
    ],
    "anti-affinity to itself alone": [bare(spec=affinity("podAntiAffinity", "app", "zone"))],
    "affinity to a pod that moves too": [bare(spec=affinity("podAffinity", "db")), workload("db")],
    "a wide spread constraint": [spread(2), TWIN],
    "a soft spread constraint": [spread(1, "ScheduleAnyway"), TWIN],
    "a volume in the same zone": [bare(spec=CLAIM), volume("zone", "In", "a")],
    "volumes unknown": [bare(spec=CLAIM)],
}


@pytest.mark.parametrize("objects", ROOM.values(), ids=ROOM)
def test_reported_when_they_would(objects):
    assert judge(*objects).names(UNREMOVABLE) == [IDLE]


def test_a_pod_that_claims_devices_is_unjudged():
    judged = judge(bare(spec={"resourceClaims": [{"name": "gpu"}]}))
    assert (judged.findings(), judged.unjudged()) == ([], [("dynamic_resources", f"Node/{IDLE}")])


def test_room_that_comes_and_goes_elsewhere_is_noticed():
    watched = watch(bare(), filler("4"))
    assert watched.names() == []
    watched.delete(filler("4"))
    watched.advance(seconds=5)
    assert watched.names() == [IDLE]
    watched.apply(filler("4"))
    watched.advance(seconds=5)
    assert watched.names() == []
