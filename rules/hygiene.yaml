# What holds for any project.
version: 1
rules:
  - id: no-cycles
    why: Files that include each other only compile in one order, and cannot be used apart.
    acyclic: "**"
