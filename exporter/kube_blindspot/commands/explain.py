"""`blindspot explain`."""

import click

from kube_blindspot.commands.explain_node import node
from kube_blindspot.commands.explain_policy import policy


@click.group(commands=[node, policy])
def explain() -> None:
    """Show how one object is judged, step by step.

    \b
    Examples:
      blindspot explain node worker-7
      blindspot explain policy drain-storage
    """
