# Keeps test code out of production code. If your tests are named otherwise, define your own group
# `test-code`.
version: 1
groups:
  test-code:
    - "**/{test,tests,unittest,unittests,testutil,testutils,mock,mocks}/**"
    - "**/{bench,benchmark,benchmarks,fuzz}/**"
    - "**/*{_test,_tests,_unittest,_benchmark,_fuzzer,Test,Tests}.*"
    - "**/test_*.*"
rules:
  - id: no-test-code
    why: Test code is not shipped, reviewed or kept stable as production code is.
    forbid:
      from: "!test-code"
      to: [test-code, "<gtest/**>", "<gmock/**>", "<catch2/**>", "<doctest/**>", "<boost/test/**>"]
    optional: true
