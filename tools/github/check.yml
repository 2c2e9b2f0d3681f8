# Gives the judge's verdict on each push, for those who have no Linux of their own.
name: Check
on: push
permissions:
  contents: read
concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: debian:12
      # The sanitizers need to turn off address randomisation.
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v4
      - name: Install and build
        run: sh scopelings --version
      - name: Check each step that is set, and whatever else you have started
        env:
          SET: STEP_IDS
        shell: bash
        run: |
          status=0
          # started STEP_ID: lists its files that are no longer as they came.
          started() {
            for starter in "tests/$1/starter/"*; do
              diff -qwB "$starter" "exercises/$1/${starter##*/}" >/dev/null 2>&1 || echo "${starter##*/}"
            done
          }
          for file in exercises/*/step.txt; do
            step=$(basename "$(dirname "$file")")
            changed=$(started "$step")
            if [[ " $SET " == *" $step "* ]] || grep -qvE '_test\.cpp$|^$' <<<"$changed"; then
              sh scopelings check "$step" || status=1
            fi
            if grep -q '_test\.cpp$' <<<"$changed"; then
              sh scopelings check "$step" --tests || status=1
            fi
          done
          exit "$status"
