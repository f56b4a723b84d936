name: layers
on: [push, pull_request]

permissions:
  contents: read
  security-events: write # for the upload to code scanning

jobs:
  layerlint:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm # Debian 12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y cmake
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/layerlint/integrations/github@v0.1.0 # OWNER hosts your copy of layerlint
        with:
          build: build
          sarif: layerlint.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('layerlint.sarif') != '' }}
        with:
          sarif_file: layerlint.sarif
