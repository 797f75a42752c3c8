"""A folder of manifests, judged by the real command in this process."""

import json
from contextlib import chdir

from click.testing import CliRunner

from kube_blindspot.cli import blindspot
from tests.support.files import as_yaml, save


def write(folder, files):
    """Each file is text, an object or a list of objects."""
    for name, content in files.items():
        documents = content if isinstance(content, list) else [content]
        save(
            folder,
            content if isinstance(content, str) else as_yaml(*documents, sort_keys=False),
            name,
        )


def invoke(folder, *arguments, **options):
    with chdir(folder):
        return CliRunner().invoke(
            blindspot, [*map(str, arguments)], catch_exceptions=False, **options
        )


class Checked:
    def __init__(self, folder, files, *options):
        write(folder, files)
        done = invoke(folder, "check", "--manifests", "-f.", "-ojson", *options)
        self.folder, self.code, self.notes = folder, done.exit_code, done.stderr
        self.report = json.loads(done.stdout)
        assert "blind" not in [check["state"] for check in self.report["checks"].values()]

    @property
    def causes(self):
        return sorted(
            f"{f['finding']}:{c['cause']}" for f in self.report["findings"] for c in f["causes"]
        )

    @property
    def places(self):
        """The file of each finding, and the text of its line."""
        return [
            (
                at["file"],
                (self.folder / at["file"]).read_text().splitlines()[at["line"] - 1].strip(" -"),
            )
            for at in (found["location"] for found in self.report["findings"])
        ]

    @property
    def unjudged(self):
        return [entry["reason"] for entry in self.report["unjudged"]]
