"""A platform without a server build must say so, and CI must not pass on skips."""

import pytest

from tests.support.servers import programs


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    async def no_build(spec):
        pass

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "CACHE", tmp_path)
    monkeypatch.setattr(programs, "unwanted", False)
    monkeypatch.setattr(programs, "install_from_conda", no_build)


def test_a_missing_server_skips_with_advice(bare_machine):
    with pytest.raises(pytest.skip.Exception, match="ETCD IS MISSING: put it on PATH"):
        programs.program("etcd")


@pytest.mark.parametrize("in_ci", [False, True])
def test_installing_names_what_is_missing(bare_machine, monkeypatch, capsys, in_ci):
    monkeypatch.setattr(programs, "SKIPS_ARE_FAILURES", in_ci)
    assert programs.main() == in_ci
    assert "TESTS THAT NEED kube-apiserver WILL BE SKIPPED" in capsys.readouterr().err
