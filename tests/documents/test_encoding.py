import pytest

from kube_blindspot.errors import UserError
from kube_blindspot.outputs.secrets import read_secret


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_secret_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "password").write_bytes("größer\r\n".encode(encoding))
    assert read_secret(tmp_path / "password") == "größer"


def test_a_secret_that_is_not_text_is_refused_and_not_repeated(tmp_path):
    (tmp_path / "password").write_bytes("größer".encode("cp1252"))
    with pytest.raises(UserError, match=r"password is not UTF-8 text$"):
        read_secret(tmp_path / "password")
