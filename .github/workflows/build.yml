name: Test, build and release

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install the tools, and windows-curses on Windows
        run: |
          python -m pip install --upgrade "pip>=25.1"
          python -m pip install --group lint .
      - name: Lint
        run: |
          ruff check
          ruff format --check
          mypy --platform linux
          mypy --platform win32
      - name: Test
        run: python -m unittest

  exe:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the exe
        shell: cmd
        run: build.bat
      - name: Play the exe
        shell: cmd
        run: build\venv\Scripts\python -m checks.windows.play
      - uses: actions/upload-artifact@v4
        with:
          name: exe
          path: |
            dist/blackjack.exe
            dist/THIRD-PARTY-NOTICES.txt
          if-no-files-found: error

  release:
    if: github.event_name == 'push' && startsWith(github.ref, 'refs/tags/v')
    needs: [test, exe]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the program's version
        run: test "$(python3 blackjack.py --version)" = "blackjack ${GITHUB_REF_NAME#v}"
      - uses: actions/download-artifact@v4
        with:
          name: exe
          path: dist
      - name: Add the script and the checksums
        working-directory: dist
        run: |
          cp ../blackjack.py .
          sha256sum blackjack.exe blackjack.py > SHA256SUMS.txt
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          changelog="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/CHANGELOG.md"
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "Blackjack ${GITHUB_REF_NAME#v}" \
            --notes "See [the changelog]($changelog) for what is new, and for what to do when you upgrade." \
            dist/blackjack.exe dist/blackjack.py dist/SHA256SUMS.txt dist/THIRD-PARTY-NOTICES.txt
