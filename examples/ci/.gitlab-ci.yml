# GROUP and example.com stand for where your copy of layerlint is hosted.
include:
  - {project: GROUP/layerlint, ref: v0.1.0, file: integrations/gitlab/layerlint.yml}

variables:
  LAYERLINT_PACKAGE: https://example.com/layerlint-0.1.0-linux-x86_64.tar.gz

# One pipeline for each push: a merge request pipeline if the branch has a merge request.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
