# GROUP and example.com stand for where your copy of layerlint is hosted.
include:
  - {project: GROUP/layerlint, ref: v0.1.0, file: integrations/gitlab/layerlint.yml}

variables:
  LAYERLINT_REPOSITORY: https://example.com/layerlint.git
  LAYERLINT_REF: v0.1.0
