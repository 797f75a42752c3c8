"""Finds the real programs that tests run. Run as a module, it installs them."""

import asyncio
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CONDA_PACKAGES = {
    "etcd ==3.4.16": ["etcd", "etcdctl"],
    "kubernetes-server ==1.34.3": ["kube-apiserver", "kube-controller-manager", "kube-scheduler"],
    "kubernetes-client ==1.34.3": ["kubectl"],
    "kubernetes-helm ==4.2.0": ["helm"],
    "kustomize ==5.8.1": ["kustomize"],
    "actionlint ==1.7.12": ["actionlint"],
}
DEBIAN_PACKAGES = {
    "prometheus": ["prometheus", "promtool"],
    "prometheus-alertmanager": ["alertmanager", "amtool"],
    "chromium": ["chromium"],
}
OTHER_NAMES = {
    "alertmanager": ["prometheus-alertmanager"],
    "chromium": ["chromium-browser", "google-chrome"],
}
CACHE = Path(os.environ.get("XDG_CACHE_HOME", "~/.cache")).expanduser() / "kube-blindspot"
SKIPS_ARE_FAILURES = bool(os.environ.get("CI")) and platform.machine() == "x86_64"
unwanted = False
"""Set by `pytest --no-servers`."""


def prefix(spec):
    # One prefix per package, so that a platform which lacks one still gets the others.
    return CACHE / f"{spec.split()[0]}-{hashlib.sha256(spec.encode()).hexdigest()[:8]}"


def locate(name):
    for spec, names in CONDA_PACKAGES.items():
        if name in names and (prefix(spec) / "installed").exists():
            return str(prefix(spec) / "bin" / name)
    return next(filter(None, map(shutil.which, [name, *OTHER_NAMES.get(name, [])])), None)


def how_to_get(name):
    for package, names in DEBIAN_PACKAGES.items():
        if name in names:
            return f"put it on PATH, or run: sudo apt-get install {package}"
    return "put it on PATH; conda-forge has no build for this platform, or was not reachable"


def program(name):
    if unwanted:
        pytest.skip("needs a server")
    return locate(name) or pytest.skip(f"{name.upper()} IS MISSING: {how_to_get(name)}")


async def install_from_conda(spec):
    import rattler

    try:
        virtual = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], virtual_packages=virtual)
        await rattler.install(records, prefix(spec), show_progress=False)
    except Exception as error:
        print(f"could not install {spec}: {error}", file=sys.stderr)
    else:
        (prefix(spec) / "installed").touch()


def install_from_debian(packages):
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        install = ["install", "--yes", "--no-install-recommends", *packages]
        for arguments in (["update"], install):
            subprocess.run(["apt-get", "-qq", *arguments], env=environment, check=False)


def main():
    for spec in CONDA_PACKAGES:
        if not (prefix(spec) / "installed").exists():
            print(f"installing {spec} in {CACHE}")
            asyncio.run(install_from_conda(spec))
    install_from_debian([p for p, names in DEBIAN_PACKAGES.items() if not all(map(locate, names))])
    every = [name for names in (CONDA_PACKAGES | DEBIAN_PACKAGES).values() for name in names]
    missing = [name for name in every if not locate(name)]
    for name in missing:
        print(f"!!! TESTS THAT NEED {name} WILL BE SKIPPED: {how_to_get(name)}", file=sys.stderr)
    return 1 if missing and SKIPS_ARE_FAILURES else 0


if __name__ == "__main__":
    sys.exit(main())
