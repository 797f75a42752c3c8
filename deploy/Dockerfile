# From the repository's root: docker build -f deploy/Dockerfile -t IMAGE .
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
ENV PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements/build.txt requirements/runtime.txt requirements/
RUN python -m venv /opt/build \
 && /opt/build/bin/pip install --require-hashes -r requirements/build.txt
RUN python -m venv --without-pip /opt/blindspot \
 && /opt/build/bin/pip --python /opt/blindspot/bin/python install \
      --require-hashes --only-binary :all: --no-compile -r requirements/runtime.txt
COPY pyproject.toml README.md ./
COPY exporter exporter
# The package links to these.
COPY alerts/runbooks alerts/runbooks
RUN /opt/build/bin/pip wheel --no-deps --no-build-isolation --wheel-dir dist . \
 && /opt/build/bin/pip --python /opt/blindspot/bin/python install --no-index --no-compile dist/*.whl
# A read-only root cannot cache bytecode. Unchecked, because a layer may not keep file times.
RUN python -m compileall -q -j 0 --invalidation-mode unchecked-hash /opt/blindspot/lib

FROM ${BASE}
# The base image comes without the standard library's bytecode.
RUN python -m compileall -q -j 0 --invalidation-mode unchecked-hash \
      -x '/(site-packages|tests?|idlelib|turtledemo)/' \
      "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=build /opt/blindspot /opt/blindspot
ENV PATH=/opt/blindspot/bin:$PATH
# A number, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
EXPOSE 9853
ENTRYPOINT ["blindspot"]
CMD ["serve", "--listen=:9853"]
