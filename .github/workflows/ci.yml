name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run
        env:
          # The published levels are not in the repository, so the tests that read them skip.
          FRONTIER_REQUIRE_SHARED: "0"

  build:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python tests/run.py
      - run: python .ci/build.py
      # An artifact forgets which files are executable, and an archive does not.
      - run: tar -czf Frontier.tar.gz -C dist Frontier
      - uses: actions/upload-artifact@v4
        with:
          name: Frontier-${{ runner.os }}
          path: Frontier.tar.gz
