# Keeps test code out of production code. If your tests are named otherwise, define your own group
# `test-code`. `layerlint init` starts from the same patterns.
version: 1
groups:
  test-code:
    - "**/test/**"
    - "**/tests/**"
    - "**/Test/**"
    - "**/Tests/**"
    - "**/unittest/**"
    - "**/unittests/**"
    - "**/testsuite/**"
    - "**/test-suite/**"
    - "**/testutil/**"
    - "**/testutils/**"
    - "**/*TestUtils/**"
    - "**/mock/**"
    - "**/mocks/**"
    - "**/bench/**"
    - "**/benchmark/**"
    - "**/benchmarks/**"
    - "**/fuzz/**"
    - "**/*_test.*"
    - "**/*_tests.*"
    - "**/*_unittest.*"
    - "**/*Test.*"
    - "**/*Tests.*"
    - "**/test_*.*"
    - "**/*_test_*.*"
    - "**/*_testing.*"
    - "**/testutil.*"
    - "**/*_benchmark.*"
    - "**/*_fuzzer.*"
rules:
  - id: no-test-code
    why: Test code is not shipped, reviewed or kept stable as production code is.
    forbid:
      from: "!test-code"
      to: [test-code, "<gtest/**>", "<gmock/**>", "<catch2/**>", "<doctest/**>", "<boost/test/**>"]
    optional: true
