name: layers
on: [push, pull_request]

permissions:
  contents: read
  security-events: write # for the upload to code scanning
  actions: read # the upload needs this too in a private repository

jobs:
  layerlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the job summary compares with the base branch
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/layerlint/integrations/github@v0.1.0 # OWNER hosts your copy of layerlint
        with:
          package: https://github.com/OWNER/layerlint/releases/download/v0.1.0/layerlint-0.1.0-linux-x86_64.tar.gz
          build: build
          sarif: layerlint.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('layerlint.sarif') != '' }}
        with:
          sarif_file: layerlint.sarif
