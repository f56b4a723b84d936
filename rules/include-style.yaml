# How includes are written in any project, whatever its conventions.
version: 1
rules:
  - id: include-guards
    why: A header without a guard of its own breaks the build when it is included twice.
    guard: {}
    optional: true

  - id: portable-includes
    why: The wrong letter case, a backslash or an absolute path works only on some machines.
    spelling: {}

  - id: no-duplicate-includes
    why: A second include does nothing, and keeps the dependency when the first is removed.
    unique: "**"

  - id: no-source-includes
    why: A source file that is also included is compiled twice.
    forbid: {to: "**/*.{c,cc,cp,cpp,cxx,c++,C,cu,m,mm}"}
    optional: true
