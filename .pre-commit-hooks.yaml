- id: layerlint
  name: layerlint
  description: Check includes against .layerlint.yaml, with the layerlint on PATH or one built from source.
  entry: integrations/pre-commit/hook
  language: script
  # pre-commit leaves deleted files out and splits long lists, so layerlint asks git instead.
  pass_filenames: false
  always_run: true
  # Without this list the hook would run at every installed stage, some of which --no-verify does not
  # skip. These are the old stage names, because pre-commit before 3.2 rejects the new ones.
  stages: [commit, merge-commit, push, manual]

- id: layerlint-wheel
  name: layerlint
  description: Check includes against .layerlint.yaml, with the wheel given in additional_dependencies.
  entry: layerlint hook
  language: python
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
