- id: layerlint
  name: layerlint
  description: Check the includes that a commit touches against the rules in .layerlint.yaml.
  entry: integrations/pre-commit/hook
  language: script
  # pre-commit leaves deleted files out and splits long lists, so layerlint asks git instead.
  pass_filenames: false
  always_run: true
