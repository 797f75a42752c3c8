"""The `blindspot` command."""

import errno
import os
import sys
import traceback

import click

from kube_blindspot.commands.check import check
from kube_blindspot.commands.demo import demo
from kube_blindspot.commands.diff import diff
from kube_blindspot.commands.explain import explain
from kube_blindspot.commands.history import history
from kube_blindspot.commands.logs import configure_logging
from kube_blindspot.commands.rbac import rbac
from kube_blindspot.commands.rules import rules
from kube_blindspot.commands.serve import serve
from kube_blindspot.commands.snapshot import snapshot
from kube_blindspot.errors import UserError
from kube_blindspot.text import printable

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


@click.group(
    commands=[check, demo, diff, explain, history, rbac, rules, serve, snapshot],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kube-blindspot", message="kube-blindspot %(version)s")
def blindspot() -> None:
    """Find Kubernetes failures that raise no error.

    \b
    Examples:
      blindspot demo      # look around without a cluster
      blindspot check     # judge the current context once
      blindspot serve     # watch it, for Prometheus
    """
    configure_logging("error")


def main() -> None:
    # Not click's own handling: it exits 1 on Ctrl-C, which here would mean "findings".
    try:
        try:
            blindspot(standalone_mode=False)
        finally:
            # Here, or a full disk would show only as the interpreter exits.
            if sys.stdout:
                sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        sys.exit(EXIT_BAD_INPUT)
    except UserError as error:
        click.echo(f"blindspot: {printable(str(error))}", err=True)
        sys.exit(EXIT_BAD_INPUT)
    except click.Abort:
        sys.exit(EXIT_INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            # What is left in the buffer would fail again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            click.echo(f"blindspot: cannot write standard output: {error.strerror}", err=True)
        else:
            traceback.print_exc()
        # An uncaught error would exit 1 too.
        sys.exit(EXIT_BAD_INPUT)
