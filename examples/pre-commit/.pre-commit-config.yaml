# example.com stands for where your copy of layerlint and its wheels are hosted.
repos:
  - repo: https://example.com/layerlint.git
    rev: v0.1.0
    hooks:
      - id: layerlint-wheel
        additional_dependencies:
          - --no-index
          - --find-links=https://example.com/wheels/
          - layerlint==0.1.0; sys_platform != "darwin"
