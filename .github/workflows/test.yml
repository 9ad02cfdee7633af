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
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install LibreOffice and fonts
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libreoffice poppler-utils fonts-crosextra-carlito \
            fonts-crosextra-caladea fonts-liberation fonts-noto-core fonts-noto-cjk
      - name: Install make
        if: runner.os == 'Windows'
        run: choco install make --yes
      - name: Lint, test and check the gallery
        if: runner.os == 'Linux'
        run: make lint test gallery CHECK=--check
      # These runners have no LibreOffice; with CI unset, the tests that need it are skipped.
      - name: Test
        if: runner.os != 'Linux'
        run: CI= make test
      - name: Build the binary, and run the demo with it
        if: ${{ !cancelled() }}
        run: |
          make binary
          PATH="$PWD/build/binary/dist/officecli:$PATH" sh examples/demo.sh build/demo
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: npm-${{ matrix.os }}
          path: dist/*.tgz
