# This workflow has never been run. The project's checks have run only on Linux, by .ci/run, and under wine, by .ci/wine.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  ENTROPY_NTP_SERVER: "off"

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v6
        if: runner.os != 'Windows'
        with:
          node-version: 22
      - run: python -m pip install ".[http,postgres,test]"
      - name: The vectors
        run: entropy conformance
      # Without CI, a test skips if it needs a program that the runner lacks.
      - name: The quick tests
        if: runner.os != 'Windows'
        run: env -u CI make test PYTHON=python
      # The other tests need a POSIX shell and its signals.
      - name: The tests for Windows
        if: runner.os == 'Windows'
        run: python -m pytest -q tests/test_windows.py tests/test_systems.py
