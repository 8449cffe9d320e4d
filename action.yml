name: agentbrief
description: Check the instructions for coding agents, and show how a change alters what they are told.
branding:
  icon: file-text
  color: blue

inputs:
  path:
    description: The checked-out repository, or a folder in it.
    default: .
  agents:
    description: Comma-separated agent ids. By default, those of the config or of the repository's files.
    default: ""
  strict:
    description: Fail on warnings too.
    default: "false"
  only-new:
    description: Report only the findings that the change brought. Needs fetch-depth 0.
    default: "false"
  base:
    description: The ref to compare with. By default, a pull request's base branch, or the commit before a push.
    default: ""
  sarif:
    description: Upload the findings to code scanning. Needs write permission for security-events, and read for actions.
    default: "false"
  summary:
    description: Write the findings, and what changes for each agent, to the job summary. Needs fetch-depth 0.
    default: "true"
  comment:
    description: Keep one pull-request comment up to date with the same. Needs write permission for pull-requests.
    default: "false"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  sarif-file:
    description: The SARIF log, when sarif is true.
    value: ${{ steps.check.outputs.sarif-file }}
  diff-file:
    description: The diff as Markdown, when summary or comment is true. The file is empty when nothing changed.
    value: ${{ steps.diff.outputs.diff-file }}

runs:
  using: composite
  steps:
    - name: Build agentbrief
      id: build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build

    - name: Check the instructions
      id: check
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_SUMMARY: ${{ inputs.summary }}
      run: node "$GITHUB_ACTION_PATH/action/check.mjs"

    - name: Compare what agents are told
      id: diff
      if: inputs.summary == 'true' || inputs.comment == 'true'
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SUMMARY: ${{ inputs.summary }}
      run: node "$GITHUB_ACTION_PATH/action/diff.mjs"

    - name: Keep the comment up to date
      if: inputs.comment == 'true'
      shell: bash
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        DIFF_FILE: ${{ steps.diff.outputs.diff-file }}
      run: node "$GITHUB_ACTION_PATH/action/comment.mjs"

    # After the summary and the comment, which a failed upload would otherwise skip.
    - name: Upload to code scanning
      if: inputs.sarif == 'true'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: agentbrief

    # Last, so that a failed check still leaves its log, summary and comment.
    - name: Fail on findings
      if: steps.check.outputs.failed == 'true'
      shell: bash
      run: |
        echo "agentbrief found faults; see the annotations and the summary."
        exit 1
