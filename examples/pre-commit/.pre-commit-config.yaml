repos:
  - repo: https://example.com/layerlint.git # where your copy of layerlint is hosted
    rev: v0.1.0
    hooks: [{id: layerlint}]
