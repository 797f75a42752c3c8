"""Internal: fuzz targets for the parsers that read text from a cluster or a file.

atheris is not a locked dependency. From the repository's root:

    .venv/bin/pip install atheris
    .venv/bin/python -m fuzz quantity -max_total_time=30

Further arguments go to libFuzzer. Add each input that it saves as a crash to
tests/fuzz/test_targets.py, which runs the same targets without atheris.
"""
