# Known findings, written by `layerlint baseline`. `--prune` drops those that are fixed.
version: 1
findings:
  - rule: folders
    from: a/src
    to: b/src
  - rule: folders
    from: b/src
    to: a/src
  - rule: reach
    file: mid/m.h
    target: db/d.h
    sources:
      - "ui/a b.cpp"
  - rule: reach
    file: "ui/café.cpp"
    target: db/d.h
  - rule: small
    file: "ui/a b.cpp"
    count: 2
  - rule: system
    file: mid/m.h
    target: "<stddef.h>"
