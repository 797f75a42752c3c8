"""Folders, links and pipes."""

import os
import pty
import signal
import subprocess

import pytest

from tests.support.files import NODE, OBJECTS, as_json, as_yaml, refusal, report_on, save, verdicts
from tests.support.servers.exporter import BLINDSPOT, blindspot, isolated_environment
from tests.support.servers.process import eventually

UNRELATED = {
    "Chart.yaml": "apiVersion: v2\nname: app\n",
    "values.yaml": "replicas: 2\nmetadata: {}\n",
    "kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
    "patch.yaml": "- {op: add, path: /spec, value: 1}\n",
    "package.json": '{"name": "app", "items": [1]}',
    "tsconfig.json": '{"strict": true, // why not\n}',
    "mkdocs.yml": "emoji: !!python/name:material.emoji\n",
    "empty.yaml": "",
    "README.md": "# App",
    "pods.txt": NODE,
    ".hidden.yaml": NODE,
    "._dump.yaml": "\0\5\x16\7",
}


@pytest.mark.parametrize("name", UNRELATED)
def test_an_unrelated_file_is_skipped_and_named(name, clean, tmp_path, capsys):
    save(tmp_path, as_yaml(*OBJECTS))
    other = save(tmp_path, UNRELATED[name], name)
    assert report_on(tmp_path) == clean
    assert capsys.readouterr().err.endswith(f": {other}\n")


@pytest.mark.parametrize(
    "content",
    [
        "{{- if .Values.enabled }}\n" + NODE,
        ("a: b: c\n" + NODE).encode("utf-16"),
        '{"apiVersion": "v1", "items": [',
        "metadata: {name: a}\nspec: {}\n",
        b"PK\3\4\xff",
        b"\0" * 100,
    ],
)
def test_a_broken_file_that_may_hold_objects_stops_the_run(content, tmp_path):
    save(tmp_path, as_yaml(*OBJECTS))
    broken = save(tmp_path, content, "below/broken.yaml")
    assert refusal(tmp_path).startswith(f"{broken}:1: ")


def test_links_are_followed_once_and_a_pipe_in_a_folder_is_not_opened(clean, tmp_path, capsys):
    folder = save(tmp_path, as_yaml(*OBJECTS[:2]), "top/a.YML").parent
    (folder / "linked").symlink_to(save(tmp_path, as_json(*OBJECTS[2:]), "away/b.jsonl").parent)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.yaml")
    assert report_on(folder) == clean
    assert capsys.readouterr().err.endswith(f": {folder / 'pipe.yaml'}\n")


@pytest.mark.parametrize("target", ["gone", "link.yaml"])
def test_a_broken_link_is_refused(target, tmp_path):
    save(tmp_path, NODE)
    (tmp_path / "link.yaml").symlink_to(target)
    assert refusal(tmp_path).startswith(f"cannot read {tmp_path / 'link.yaml'}: ")


def test_a_path_that_gives_nothing_is_refused_even_beside_a_good_one(tmp_path):
    good, empty = save(tmp_path, NODE), save(tmp_path, "", "folder/empty.yaml")
    assert "No such file" in refusal(good, tmp_path / "gone")
    assert "empty.yaml holds no Kubernetes objects" in refusal(good, empty)
    assert "folder holds no Kubernetes objects" in refusal(good, empty.parent)
    assert "-f needs a file" in refusal(good, "")


def test_standard_input_and_process_substitution(clean):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb"):
        with os.fdopen(writer, "w", encoding="utf-16") as pipe:
            pipe.write(as_yaml(*OBJECTS[:3]))
        arguments = [
            "check",
            "--checks=longhorn",
            "-ojson",
            "-f-",
            f"-f/dev/fd/{reader}",
        ]
        done = blindspot(*arguments, input=as_json(*OBJECTS[3:]), pass_fds=[reader])
    assert (done.returncode, done.stderr, verdicts(done.stdout)) == (1, "", verdicts(clean))


def test_a_slow_read_shows_progress_on_a_terminal_and_obeys_the_first_ctrl_c():
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    command, pipes = [*BLINDSPOT, "check", "-f-"], {"stdin": subprocess.PIPE, "stderr": terminal}
    with (
        os.fdopen(screen, "rb", buffering=0) as shown,
        os.fdopen(terminal, "wb"),
        subprocess.Popen(command, env=isolated_environment(), **pipes) as process,
    ):

        def feed_and_look():
            process.stdin.write(as_json(OBJECTS[0]).encode() * 2000)
            return shown.read(4096)

        assert eventually(feed_and_look).startswith(b"\rreading standard input: ")
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
