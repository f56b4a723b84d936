# example.com stands for where your copy of layerlint and its wheel are hosted.
repos:
  - repo: https://example.com/layerlint.git
    rev: v0.1.0
    hooks:
      - id: layerlint-wheel
        additional_dependencies:
          - https://example.com/layerlint-0.1.0-py3-none-manylinux_2_17_x86_64.musllinux_1_1_x86_64.whl
