from datetime import UTC, datetime

from kube_blindspot.config.loader import build_config
from kube_blindspot.demo.replay import replay
from kube_blindspot.incidents.links import links_of


async def test_the_demo_replays_the_incident_with_its_history():
    engine = await replay(build_config({}, ["webhooks", "leases"]), datetime.now(UTC))
    ours = [r for r in engine.report.findings if r.finding.object.namespace == "kyverno"]
    found = {reported.finding.type.name: reported for reported in ours}
    assert [(r.finding.type.name, r.firing) for r in ours] == [
        ("lease_lost", True),
        ("webhook_restarting", True),
        ("webhook_fragile", True),
    ]
    assert "lost 9 times in 4h" in found["lease_lost"].finding.summary
    assert "restarted 9 times in 4h" in found["webhook_restarting"].finding.summary
    assert links_of(engine.report).caused_by(found["webhook_restarting"]) == (found["lease_lost"],)
