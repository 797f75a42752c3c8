"""Child processes on loopback, and waiting for them to do something."""

import itertools
import os
import random
import signal
import socket
import subprocess
import time

# Below the range that the kernel hands to outgoing connections, and apart for each test process.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 8
_ports = itertools.cycle(random.SystemRandom().sample(range(12000 + _WORKER, 32000, 8), 2000))


def free_port():
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port := next(_ports)))
            except OSError:
                continue
            return port


def eventually(probe, timeout=90, interval=0.1):
    """Call `probe` until it returns something true without an assertion or connection error."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if outcome := probe():
                return outcome
            raise AssertionError(f"still {outcome!r} after {timeout}s")
        except (AssertionError, OSError):
            if time.monotonic() > deadline:
                raise
        time.sleep(interval)


def becomes(probe, expected, timeout=90):
    """Wait until `probe()` equals `expected`; a failure shows what it was instead."""

    def matches():
        actual = probe()
        assert actual == expected, f"{actual!r} did not become {expected!r}"
        return True

    eventually(matches, timeout)


class Process:
    def __init__(self, arguments, log_path, **options):
        self.arguments, self.log_path, self._options = [*map(str, arguments)], log_path, options
        self.start()

    def start(self):
        with self.log_path.open("ab") as log:
            self.popen = subprocess.Popen(
                self.arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._options
            )

    def wait_until(self, probe, timeout=120, interval=0.1):
        def alive_and_ready():
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.arguments[0]} exited:\n{self.log[-3000:]}")
            return probe()

        return eventually(alive_and_ready, timeout, interval)

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)

    def terminate(self):
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
