name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libreoffice poppler-utils fonts-crosextra-carlito \
            fonts-crosextra-caladea fonts-liberation fonts-noto-core fonts-noto-cjk
          make lint test PYTHON=python
      - if: runner.os == 'Windows'
        run: choco install make
      # These runners have no LibreOffice; with CI unset, the tests that need it are skipped.
      - if: runner.os != 'Linux'
        run: CI= make test PYTHON=python
      - run: make binary PYTHON=python
      - uses: actions/upload-artifact@v4
        with:
          name: npm-${{ matrix.os }}
          path: dist/*.tgz
