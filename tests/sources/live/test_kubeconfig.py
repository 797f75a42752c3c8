"""The choice of cluster, with kubectl itself as the oracle."""

import base64
import json
import os
import subprocess

import pytest
import yaml

from kube_blindspot.errors import UserError
from kube_blindspot.sources.addresses import choose_proxy
from kube_blindspot.sources.kubeconfig import find_target
from tests.support.files import save
from tests.support.servers.programs import program


def config(name, current=None, server=None):
    return json.dumps(
        {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name if current is None else current,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "clusters": [
                {"name": name, "cluster": {"server": server or f"https://{name}.invalid"}}
            ],
            "users": [{"name": name, "user": {"tokenFile": "token"}}],
        }
    )


@pytest.fixture
def listed(tmp_path, monkeypatch):
    def write(*contents):
        paths = [tmp_path / str(number) / "config" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            if content is not None:
                path.parent.mkdir()
                path.write_text(content)
        monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, paths)))

    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    return write


@pytest.mark.parametrize(
    "contents",
    [
        [config("a"), config("b")],
        [config("a", current=""), config("b")],
        [config("a", current="b"), config("b", current="a")],
        [None, "", config("b"), config("c", current="")],
        [config("a"), config("a", server="https://shadowed.invalid")],
    ],
    ids=["first wins", "empty context", "crossed", "missing and empty files", "same name twice"],
)
def test_several_files_merge_as_in_kubectl(listed, contents):
    listed(*contents)
    view = [program("kubectl"), "config", "view", "--minify", "-o=jsonpath={..server}"]
    assert find_target(None, None).cluster.server == subprocess.check_output(view, text=True)


PLAIN = """\
apiVersion: v1
kind: Config
current-context: a
contexts:
- {name: a, context: {cluster: a, user: a}}
- {name: b, context: {cluster: b, user: a}}
users:
- name: a
  user:
    token: abc
clusters:
- {name: b, cluster: {server: "https://b.invalid"}}
- name: a
  cluster:
    server: https://a.invalid
    certificate-authority-data: YWJjZGVm
"""
OTHER = PLAIN.replace("current-context: a", "current-context: b")
SAVED = {
    "null fields": PLAIN.replace("abc", "abc\n    client-key-data:\n    as-groups: null"),
    "a key twice": PLAIN + "current-context: b\n",
    "joined by cat": PLAIN + OTHER,
    "two documents": f"{PLAIN}---\n{OTHER}",
    "closing dashes": PLAIN + "---\n",
    "wrapped base64": PLAIN.replace("YWJjZGVm", "|\n      YWJj\n      ZGVm"),
    "text like a date": PLAIN.replace("abc", "2024-13-45"),
    "text like a time": PLAIN.replace("abc", "1:30"),
    "n for false": PLAIN + "    insecure-skip-tls-verify: n\n",
    "a tab after a value": PLAIN.replace("abc", "abc\t"),
    "JSON with tabs": json.dumps(yaml.safe_load(PLAIN), indent="\t"),
    "PowerShell": PLAIN.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_is_read_as_kubectl_reads_it(form, tmp_path):
    path = save(tmp_path, SAVED[form], "config")
    view = [program("kubectl"), "config", "view", "--minify", "--raw", f"--kubeconfig={path}"]
    fields = "-o=jsonpath={..server} {..certificate-authority-data} {..token}"
    server, authority, token = subprocess.check_output([*view, fields], text=True).split(" ")
    target = find_target(path, None)
    assert (target.cluster.server, target.user.token) == (server, token)
    assert target.cluster.certificate_authority_data == base64.b64decode(authority)


def test_relative_paths_belong_to_the_file_that_names_them(listed, tmp_path):
    listed(config("a"), config("b"))
    assert find_target(None, "b").user.token_file == str(tmp_path / "1" / "token")


@pytest.mark.parametrize(
    ("content", "context", "message"),
    [
        (config("production"), "prodution", "no context 'prodution' .* did you mean 'production'"),
        (config("a", current=""), None, "no current-context"),
        ("users:\n- token: hunter2: x", None, "config:2: not valid YAML: (?!.*hunter2)"),
        ("\nclusters: 3", None, "config:2: not a kubeconfig: clusters: Expected `array"),
        (PLAIN.replace("abc", "123"), None, r"config:10: .*\.token: .* put the value in quotes"),
        (PLAIN.replace("YWJj", "?"), None, "config:16: .* Invalid base64"),
        (PLAIN.replace("abc", "123") + "kind: Config", None, "config: not a kubeconfig: users"),
        (PLAIN.replace(": v1", ":\xa0v1"), None, "config:2: .* replace the no-break spaces"),
        ("hunter2", None, "config: not a kubeconfig: Expected `object`, got `str`$"),
    ],
)
def test_a_bad_kubeconfig_names_its_fault(listed, content, context, message):
    listed(content)
    with pytest.raises(UserError, match=message):
        find_target(None, context)


def test_a_pod_falls_back_on_its_service_account(listed, tmp_path, monkeypatch):
    listed(None)
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "::1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", "6443")
    monkeypatch.setenv("BLINDSPOT_SERVICE_ACCOUNT_DIR", str(tmp_path))
    with pytest.raises(UserError, match="automountServiceAccountToken"):
        find_target(None, None)
    (tmp_path / "token").touch()
    assert find_target(None, None).cluster.server == "https://[::1]:6443"


@pytest.mark.parametrize(
    ("server", "expected"),
    [
        ("https://api.invalid:6443", "http://proxy.invalid:3128"),
        ("https://api.corp.invalid", None),
        ("https://10.96.0.1", None),
        ("https://127.0.0.1:6443", None),
    ],
)
def test_proxies_come_from_the_environment_as_in_go(monkeypatch, server, expected):
    monkeypatch.setenv("https_proxy", "proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", ".corp.invalid, 10.96.0.0/12")
    assert choose_proxy(server, "") == expected
    assert choose_proxy(server, "http://chosen.invalid") == "http://chosen.invalid"
