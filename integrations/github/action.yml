name: layerlint
description: Check the includes of a C or C++ project against its layer rules, and annotate the findings.

inputs:
  package:
    description: >-
      The path or URL of a layerlint wheel, .tar.gz or .zip to install. By default, the action uses the
      layerlint on PATH, or else builds one.
  config:
    description: The config file. By default, .layerlint.yaml.
  build:
    description: Build folders or compile databases, one on each line. By default, what the config says.
  since:
    description: Report only the findings that changes since this revision take part in.
  strict:
    description: Whether warnings fail too, true or false.
    default: "false"
  sarif:
    description: A file to write SARIF to, for code scanning.
  summary:
    description: Whether to write the changed dependencies to the job summary, true or false.
    default: "true"
  arguments:
    description: More arguments for `layerlint check`, one on each line, without quotes.

runs:
  using: composite
  steps:
    - name: Install the package
      if: inputs.package != ''
      shell: bash
      env:
        LAYERLINT_PACKAGE: ${{ inputs.package }}
      run: '"$GITHUB_ACTION_PATH/install"'

    - name: Look for layerlint on PATH
      id: tool
      shell: bash
      run: '"$GITHUB_ACTION_PATH/locate"'

    - name: Restore an earlier build
      id: restore
      if: steps.tool.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.program }}

    - name: Build layerlint
      id: build
      if: steps.tool.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        PROGRAM: ${{ steps.tool.outputs.program }}
      run: |
        "$GITHUB_ACTION_PATH/../../dev" setup
        "$GITHUB_ACTION_PATH/../build-layerlint" "$PROGRAM"

    # The cache is saved before the check, because a job that fails saves nothing when it ends.
    - name: Save the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.program }}

    # Inputs are passed in the environment. If pasted into a script, a branch name could run as code.
    - name: Check
      shell: bash
      env:
        LAYERLINT_CONFIG: ${{ inputs.config }}
        LAYERLINT_BUILD: ${{ inputs.build }}
        LAYERLINT_SINCE: ${{ inputs.since }}
        LAYERLINT_STRICT: ${{ inputs.strict }}
        LAYERLINT_SARIF: ${{ inputs.sarif }}
        LAYERLINT_SUMMARY: ${{ inputs.summary }}
        LAYERLINT_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/check"'
