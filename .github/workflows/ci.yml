# The systems that .ci/run cannot try. Each does what the README says, with what its runner has.
name: platforms
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  without-the-judge:
    # A student's copy of this repository has answers in exercises/.
    if: ${{ !github.event.repository.fork }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Untouched, the worksheet scores nothing
        run: |
          cmake --preset learn -DSCOPELINGS_JUDGE=OFF
          ctest --preset learn >score.log 2>&1 || true
          grep -F 'score: 0 of 8' score.log
      - name: The solutions score it all
        run: |
          cp -r solutions/* exercises/
          ctest --preset learn 2>&1 | tee score.log
          grep -F 'score: 8 of 8' score.log
      - name: Hints, and the zip
        run: |
          cmake -P scopelings.cmake hint 3
          cmake -P scopelings.cmake submit
      - name: Every right answer passes, and every starter and mutant fails
        run: |
          cmake --preset mutants -DSCOPELINGS_JUDGE=OFF -DSCOPELINGS_SUITE=kit
          ctest --preset mutants

  with-the-judge:
    if: ${{ !github.event.repository.fork }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: The launcher installs what it needs
        run: sudo sh scopelings --version
      - name: Every solution passes, and every mutant is caught
        run: sudo sh scopelings mutants
