- id: agentbrief
  name: agentbrief
  description: Check the instructions for coding agents.
  entry: agentbrief check
  language: node
  # Moving or deleting any file can make an untouched instruction stale.
  always_run: true
  pass_filenames: false
