name: Latest agents

# A failure means that a new release loads instructions otherwise. The artifact shows how, case by case.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  latest:
    strategy:
      fail-fast: false
      matrix:
        agent: [codex, claude, copilot, gemini, opencode]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Allow the namespaces that seal the network and that Codex's sandbox needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm run test:agents -- --latest -t ${{ matrix.agent }}
        env:
          SEED: ${{ github.run_id }}
          TREES: 100
      - name: Record the cases again
        if: ${{ !cancelled() }}
        run: |
          node scripts/record-cases.mjs --latest -t ${{ matrix.agent }}-
          git diff test/cases > cases.diff
          npx vitest run test/agents/cases.test.ts
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: cases-${{ matrix.agent }}
          path: cases.diff
