"""The JSON of `check -o json` and `/api/findings`."""

from typing import Any

import msgspec

from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.durations import format_timestamp
from kube_blindspot.engine.report import CheckResult, Report, Reported
from kube_blindspot.incidents.links import links_of
from kube_blindspot.model.advice import Step
from kube_blindspot.model.results import Cause


def render_json(report: Report) -> bytes:
    return msgspec.json.encode(
        {
            "checks": {result.check.name: _check(result) for result in report.checks},
            "findings": [_finding(report, reported) for reported in report.findings],
            "unjudged": [
                {"check": result.check.name, **msgspec.to_builtins(entry)}
                for result in report.checks
                for entry in result.unjudged
            ],
        }
    )


def _check(result: CheckResult) -> dict[str, str]:
    return {"state": result.state} | ({"reason": result.reason} if result.reason else {})


def _object(ref: ObjectRef) -> dict[str, str]:
    return {
        "apiVersion": ref.api_version,
        "kind": ref.kind,
        "namespace": ref.namespace,
        "name": ref.name,
    }


def _identity(reported: Reported) -> dict[str, Any]:
    finding = reported.finding
    return {
        "check": reported.check,
        "finding": finding.type.name,
        "object": _object(finding.object),
        "detail": finding.detail,
    }


def _step(step: Step) -> dict[str, Any]:
    patch = step.patch and {
        "object": _object(step.patch.object),
        "type": step.patch.type,
        "body": msgspec.Raw(step.patch.body),
    }
    return {"text": step.text, "command": step.command or None, "patch": patch}


def _cause(cause: Cause) -> dict[str, Any]:
    return {
        "cause": cause.cause,
        "culprit": cause.culprit,
        "message": cause.message,
        "fix": cause.fix,
        "steps": [_step(step) for step in cause.steps],
    }


def _finding(report: Report, reported: Reported) -> dict[str, Any]:
    finding = reported.finding
    return _identity(reported) | {
        "severity": reported.severity,
        "status": reported.status,
        "since": format_timestamp(finding.since) if finding.since else None,
        "summary": finding.summary,
        "causes": [_cause(cause) for cause in finding.causes],
        "caused_by": [_identity(cause) for cause in links_of(report).caused_by(reported)],
    }
