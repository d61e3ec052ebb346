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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # review needs the base commit
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: bash .ci/run
      - name: Put the snapshot review in the job summary
        # Also after a failed check, when a reviewer needs it most.
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: origin/${{ github.base_ref }}
        run: node scripts/review.mjs "$(git merge-base HEAD "$BASE")" >> "$GITHUB_STEP_SUMMARY"
