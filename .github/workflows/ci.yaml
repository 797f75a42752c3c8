name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements/*.txt
      - name: Install Prometheus and Alertmanager
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends prometheus prometheus-alertmanager
      - run: make test

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: docker build --file deploy/Dockerfile --tag kube-blindspot .
      - name: Run the demo as the chart would
        run: |
          docker run --detach --read-only --cap-drop ALL --publish 127.0.0.1:9853:9853 \
            kube-blindspot demo --listen=:9853
          curl --fail --silent --retry 30 --retry-delay 1 --retry-all-errors \
            http://127.0.0.1:9853/runbooks/BlindspotCheckBlind.md

  publish:
    if: github.ref_type == 'tag'
    needs: [test, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    permissions:
      contents: read
      packages: write
    env:
      CHART: deploy/helm/kube-blindspot
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Name the release
        run: |
          : "${REGISTRY:?set the repository variable REGISTRY to the host of an OCI registry}"
          version="${GITHUB_REF_NAME#v}"
          if ! grep --quiet --line-regexp --fixed-strings "version: $version" "$CHART/Chart.yaml"; then
            echo "the tag $GITHUB_REF_NAME is not the version in Chart.yaml" >&2
            exit 1
          fi
          {
            echo "VERSION=$version"
            echo "OWNER=${GITHUB_REPOSITORY_OWNER,,}"
          } >> "$GITHUB_ENV"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: azure/setup-helm@v4
      # Helm reads Docker's credentials too.
      - uses: docker/login-action@v3
        with:
          registry: ${{ env.REGISTRY }}
          username: ${{ secrets.REGISTRY_USERNAME || github.actor }}
          password: ${{ secrets.REGISTRY_PASSWORD || github.token }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          file: deploy/Dockerfile
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ env.REGISTRY }}/${{ env.OWNER }}/kube-blindspot:${{ env.VERSION }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
      - name: Package the chart, with that image as its default
        run: |
          sed --in-place \
            --expression "s|^  registry: \"\"|  registry: \"$REGISTRY\"|" \
            --expression "s|^  repository: \"\"|  repository: \"$OWNER/kube-blindspot\"|" \
            "$CHART/values.yaml"
          helm package "$CHART" --destination dist
      - run: helm push "dist/kube-blindspot-$VERSION.tgz" "oci://$REGISTRY/$OWNER/charts"
