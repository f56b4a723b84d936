# A worked example: the architecture of Arm NN, as rules.
version: 1
exclude: [third-party/]
groups:
  armnn-layers: src/armnn/layers/
  armnn-api: include/
  armnn-test-code: "**/{test,tests,armnnTestUtils}/**"
rules:
  - id: armnn-layers-make-no-workloads
    why: A layer describes a node of the graph. How it runs is up to a backend.
    forbid: {from: armnn-layers, to: "**/WorkloadFactory.hpp"}
    transitive: true
  - id: armnn-api-stands-alone
    why: Applications and out-of-tree backends get include/ and nothing from src/.
    forbid: {from: armnn-api, to: src/}
  - id: armnn-backends-stay-apart
    why: Any backend can be left out of a build. Shared code goes in a Common folder.
    independent: ["src/backends/{backend}/**", "!src/backends/*Common/**"]
  - id: armnn-backends-ship-no-test-code
    why: Backends must build with the unit tests off.
    forbid: {from: [src/backends/, "!armnn-test-code"], to: armnn-test-code}
