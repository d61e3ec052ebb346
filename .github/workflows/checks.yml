name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # review needs the base commit
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: bash .ci/run
      - name: Put the failing cases and the snapshot review in the job summary
        # Also after a failed check, when a reviewer needs it most.
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: origin/${{ github.base_ref }}
        run: |
          node scripts/run-all.mjs --dir . 2>&1 | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
          node scripts/review.mjs "$BASE" >> "$GITHUB_STEP_SUMMARY"

  # The tests lean on a POSIX shell and on /proc, so elsewhere the product is run as a user runs it.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: node scripts/run-all.mjs --dir .
      - name: Find a known mistake
        run: |
          node scripts/stress.mjs flipper -c docs/buggy-flipper.mjs --json > found.json || true
          grep '"mistake": "last-flip-left"' found.json
      - name: Stop an endless loop, on a problem of one's own
        run: |
          node scripts/new-problem.mjs sum
          echo 'for (;;);' > loop.mjs
          node scripts/stress.mjs sum -c loop.mjs -t 0.5 --json > found.json || true
          grep '"verdict": "TLE"' found.json
