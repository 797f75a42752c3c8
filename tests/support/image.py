"""Carries out the Dockerfile's build stage in a folder, with no container engine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.servers.exporter import isolated_environment
from tests.support.upstream import ROOT

_FOLDERS = "/opt/build", "/opt/blindspot"


def stages():
    """Each stage's instructions, as (keyword, rest)."""
    text = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", " ")
    found = []
    for line in text.splitlines():
        keyword, _, rest = line.partition(" ")
        if keyword == "FROM":
            found.append([])
        elif found and keyword.isupper():
            found[-1].append((keyword, rest))
    return found


def interpreters():
    """One Python of each supported version on this machine, preferring one that anyone can run."""
    folders = os.get_exec_path()
    named = [Path(folder, f"python3.{minor}") for folder in folders for minor in (11, 12, 13)]
    found = {}
    for path in (Path(sys.executable), *filter(os.path.exists, named)):
        # Debian splits ensurepip off, and a version manager's shim may have nothing behind it.
        script = "import ensurepip, sys; print('3.%d' % sys.version_info[1], sys.executable)"
        done = subprocess.run([path, "-c", script], capture_output=True, text=True)
        if done.returncode == 0:
            version, real = done.stdout.strip().split(" ", 1)
            if version not in found or not is_public(found[version]):
                found[version] = Path(real).resolve()
    return found


def is_public(path):
    return all(part.stat().st_mode & 0o001 for part in (path, *path.parents))


def copy_context(target):
    """What .dockerignore lets through. As Docker does, it keeps a link a link."""
    lines = (ROOT / ".dockerignore").read_text().split()
    assert lines[0] == "*"
    for name in (line[1:] for line in lines if line.startswith("!")):
        _copy(ROOT / name, target / name)


def _copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, True, shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def build(python, root):
    """`root` stands for /."""
    copy_context(root / "context")
    (root / "bin").mkdir()
    (root / "bin/python").symlink_to(python)
    environment = isolated_environment(
        PATH=f"{root / 'bin'}{os.pathsep}{os.defpath}", PIP_QUIET="1"
    )
    folder = root
    for keyword, rest in stages()[0]:
        if keyword == "ENV":
            environment.update([rest.split("=")])
        elif keyword == "WORKDIR":
            folder = root / rest.lstrip("/")
            folder.mkdir()
        elif keyword == "COPY":
            *sources, target = rest.split()
            for source in sources:
                name = Path(source).name if target.endswith("/") else ""
                _copy(root / "context" / source, folder / target / name)
        else:
            assert keyword == "RUN", f"{keyword} is not carried out here"
            for path in _FOLDERS:
                rest = rest.replace(path, f"{root}{path}")
            subprocess.run(rest, shell=True, check=True, cwd=folder, env=environment, umask=0o022)
