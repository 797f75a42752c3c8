import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["kube_blindspot"]):
    from fuzz.targets import TARGETS

name, *options = sys.argv[1:] or [""]
if name not in TARGETS:
    sys.exit(f"usage: python -m fuzz {'|'.join(TARGETS)} [libFuzzer options]")
with TemporaryDirectory() as corpus:
    for number, seed in enumerate(TARGETS[name].seeds):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], "-timeout=5", *options, corpus], TARGETS[name].run)
    atheris.Fuzz()
