"""The dashboard's panels. `max by` folds replicas into one; `cluster` may be absent."""

from kube_blindspot.config.alerting import AlertSettings
from tools.grafana import Json, graph, label_variable, lay_out, stat, table, timeline

_STATES = {0: ("Blind", "red"), 1: ("Not installed", "text"), 2: ("Active", "green")}
_OBJECT = "cluster, finding, kind, namespace, name, detail"
_BLIND = 'min by (cluster, check) (blindspot_check_state{state="blind"})'
_EXPORTERS = "group by (cluster) (blindspot_build_info)"
_LINKS = {
    "name": ("Causes and fixes", "${exporter:raw}/?q=${__data.fields.name}"),
    "alert": ("Runbook", "${runbooks:raw}/${__data.fields.alert}.md"),
}


def _state(check: str = ".+") -> str:
    """Of the replica that sees best."""
    return f"""max by (cluster, check) (
        2 * blindspot_check_state{{check=~"{check}", state="active"}}
        + ignoring (state) blindspot_check_state{{check=~"{check}", state="not_installed"}})"""


def _state_of(check: str) -> Json:
    return stat(
        f"{check} check",
        "Unless it is active, empty panels in this row mean nothing. The worst cluster counts.",
        f"min({_state(check)} != 1) or min({_state(check)})",
        width=4,
        height=8,
        names=_STATES,
        no_data="No exporter",
    )


def _causes(title: str, description: str, findings: str, width: int, height: int = 8) -> Json:
    return table(
        title,
        description,
        f"""max by ({_OBJECT}, cause, culprit) (blindspot_finding_cause{{finding=~"{findings}"}})
        * on (cluster, finding) group_left (severity, alert)
        topk by (cluster, finding) (1, blindspot_finding_type_info)""",
        ("severity", "finding", "kind", "namespace", "name", "detail", "cause", "culprit", "alert"),
        width=width,
        height=height,
        links=_LINKS,
    )


def _overview() -> list[Json]:
    findings = "sum(max by (cluster, finding) (blindspot_findings))"
    return [
        stat(
            "Clusters not reporting",
            "Clusters whose exporter was seen in this time range and is not scraped now.",
            f"""count(group by (cluster) (max_over_time(blindspot_build_info[$__range]))
            unless {_EXPORTERS}) or 0 * count({_EXPORTERS})""",
            width=6,
            no_data="No exporter",
        ),
        stat(
            "Blind checks",
            "Checks that no replica can judge. Their findings are the last ones seen.",
            f"sum({_BLIND})",
            width=6,
            no_data="No exporter",
        ),
        stat(
            "Open findings",
            "Pending or firing. It reads zero only while no check is blind.",
            f"{findings} > 0 or ({findings} unless sum({_BLIND}) > 0)",
            width=6,
            colors=("green", "orange"),
        ),
        stat(
            "Unjudged",
            "Objects and rules that could not be decided. The exporter's page names them.",
            "sum(max by (cluster, check, reason) (blindspot_unjudged))",
            width=6,
            colors=("text", "blue"),
        ),
        timeline("Can we see?", "Each check's state. A gap is no exporter.", _state(), _STATES),
        _causes("What is wrong", "One line per cause of each open finding.", ".+", 24, 11),
        table(
            "Root causes",
            "Findings that others bring about, with the chain from the root.",
            f"max by ({_OBJECT}, chain) (blindspot_finding_caused_by)",
            ("finding", "kind", "namespace", "name", "detail", "chain"),
            width=14,
        ),
        table(
            "Since when",
            "The age of each finding whose start is known.",
            f"time() - min by ({_OBJECT}) (blindspot_finding_since_timestamp_seconds)",
            ("finding", "kind", "namespace", "name", "detail"),
            width=10,
            value="age",
            unit="dtdurations",
        ),
    ]


def _by(labels: str, metric: str) -> str:
    return f"max by (cluster, {labels}) (blindspot_{metric})"


def _steps_by(labels: str, counter: str) -> str:
    return f"max by (cluster, {labels}) (increase(blindspot_{counter}[$__rate_interval]))"


def _check_rows() -> dict[str, list[Json]]:
    policy = "kind, namespace, policy"
    return {
        "Kyverno: does the rule ever run?": [
            _state_of("kyverno"),
            graph(
                "Resources matched against requests seen",
                "A working rule makes requests on every scan. Matches without any are the sign.",
                {
                    "{{policy}} matched": _by(policy, "kyverno_rule_matched_resources"),
                    "{{policy}} requests": _steps_by(policy, "kyverno_update_requests_seen_total"),
                },
                width=10,
            ),
            graph(
                "Pending targets and waiting requests",
                "Targets that still lack the rule's effect, and UpdateRequests present now.",
                {
                    "{{policy}} pending": _by(policy, "kyverno_rule_pending_targets"),
                    "{{policy}} waiting": _by(policy, "kyverno_update_requests"),
                },
                width=10,
            ),
        ],
        "Longhorn: storage on autoscaled nodes": [
            _state_of("longhorn"),
            *(
                graph(
                    title,
                    description,
                    {"{{pool}}": f"sum by (cluster, pool) ({_by('pool, node', metric)})"},
                    width=10,
                )
                for title, description, metric in (
                    (
                        "Schedulable autoscaled nodes",
                        "Nodes that may get replicas although an autoscaler may remove them.",
                        "longhorn_autoscaled_node_schedulable",
                    ),
                    (
                        "Replicas on autoscaled nodes",
                        "It should fall to zero once eviction is requested.",
                        "longhorn_autoscaled_node_replicas",
                    ),
                )
            ),
        ],
        "Autoscaler: idle nodes that stay": [
            _state_of("autoscaler"),
            table(
                "Blocked for",
                "How long the oldest current blocker has stood, not how long the node was idle.",
                _by("pool, node", "autoscaler_node_unremovable_seconds"),
                ("pool", "node"),
                width=8,
                value="blocked for",
                unit="dtdurations",
            ),
            graph(
                "Stranded CPU",
                "Cores of the nodes that would go if nothing blocked them.",
                {"{{pool}}": _by("pool", "autoscaler_stranded_cpu_cores")},
                width=6,
            ),
            graph(
                "Stranded memory",
                "Memory of the nodes that would go if nothing blocked them.",
                {"{{pool}}": _by("pool", "autoscaler_stranded_memory_bytes")},
                width=6,
                unit="bytes",
            ),
        ],
        "Node readiness: rules against real nodes": [
            _state_of("readiness"),
            graph(
                "Stale evaluations",
                "Entries of each status list that name a deleted or unmatched node.",
                {
                    "{{rule}} {{field}} {{cause}}": _by(
                        "rule, field, cause", "readiness_stale_evaluations"
                    )
                },
                width=8,
            ),
            _causes("Readiness findings", "Wrong taints and evaluations.", "readiness_.+", 12),
        ],
        "Webhooks and leases": [
            _state_of("webhooks"),
            graph(
                "Restarts against lease losses",
                "Steps at the same times suggest that a backend restarts by losing its lease.",
                {
                    "{{backend}} restarts": _steps_by(
                        "namespace, backend", "webhook_restarts_total"
                    ),
                    "{{lease}} losses": _steps_by("namespace, lease", "lease_losses_total"),
                },
                width=10,
            ),
            graph(
                "Ready endpoints",
                "At zero, a fail-closed webhook blocks every write that it gates.",
                {"{{namespace}}/{{backend}}": _by("namespace, backend", "webhook_ready_endpoints")},
                width=6,
            ),
            _state_of("leases"),
        ],
        "Admission: rules that a subresource gets past": [
            _state_of("admission"),
            _causes("Bypasses and violators", "Each gate that is shut.", "admission_.+", 20),
        ],
    }


def dashboard() -> Json:
    settings = AlertSettings()
    variables = [
        {"type": "datasource", "name": "datasource", "label": "Data source", "query": "prometheus"},
        label_variable("job", ".+", "blindspot_build_info"),
        # `.*` also matches series without the label, as those of a single cluster are.
        label_variable("cluster", ".*", 'blindspot_build_info{job=~"$job"}'),
        *(
            {"type": "constant", "name": name, "query": url, "hide": 2}
            for name, url in (("exporter", settings.exporter_url), ("runbooks", settings.runbooks))
        ),
    ]
    return {
        "uid": "kube-blindspot",
        "title": "kube-blindspot",
        "description": "Kubernetes failures that raise no error.",
        "tags": ["kubernetes", "kube-blindspot"],
        "editable": False,
        "graphTooltip": 1,
        "refresh": "1m",
        "time": {"from": "now-6h", "to": "now"},
        "schemaVersion": 39,
        "annotations": {"list": []},
        "templating": {"list": variables},
        "panels": list(lay_out({"What is wrong, and can we see?": _overview(), **_check_rows()})),
    }
