# A job that runs layerlint and hands GitLab its Code Quality and JUnit reports.
# Set these variables in the pipeline, or in a job named layerlint:
#
#   LAYERLINT_PACKAGE     the path or URL of a layerlint .tar.gz to install
#   LAYERLINT_REPOSITORY  the git URL to build layerlint from, if there is no package and none on PATH
#   LAYERLINT_REF         the tag to build; the program is cached under this name
#   LAYERLINT_CONFIG      the config file; by default, .layerlint.yaml
#   LAYERLINT_BUILD       a build folder or compile database; by default, what the config says
#   LAYERLINT_SINCE       report only the findings that changes since this revision take part in
#   LAYERLINT_STRICT      whether warnings fail too: true or false (the default)

layerlint:
  stage: test
  # Debian 12 with git and GCC's headers. Use an image that has your project's dependencies.
  image: buildpack-deps:bookworm
  # GitLab leaves a job without rules out of merge request pipelines. The project's workflow rules
  # decide whether a branch with a merge request also gets a branch pipeline.
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
  variables:
    GIT_DEPTH: "0"
  cache:
    key: layerlint-$LAYERLINT_REF
    paths: [.layerlint-tool/layerlint]
    when: always
  script:
    - |
      export PATH="$PATH:$PWD/.layerlint-tool"
      if [ -n "${LAYERLINT_PACKAGE-}" ]; then
        prefix=$(mktemp -d)
        case $LAYERLINT_PACKAGE in
          *://*) curl --fail --silent --show-error --location --retry 3 \
                   --output "$prefix/package" --url "$LAYERLINT_PACKAGE" ;;
          *) cp -- "$LAYERLINT_PACKAGE" "$prefix/package" ;;
        esac
        tar -C "$prefix" --strip-components=1 -xzf "$prefix/package"
        PATH=$prefix/bin:$PATH
      elif ! command -v layerlint >/dev/null; then
        checkout=$(mktemp -d)
        git clone --quiet --depth=1 --branch="${LAYERLINT_REF:?set it to a tag of layerlint}" -- \
          "${LAYERLINT_REPOSITORY:?set it to the git URL of layerlint}" "$checkout"
        "$checkout/dev" setup
        "$checkout/integrations/build-layerlint" "$PWD/.layerlint-tool/layerlint"
      fi
    - |
      case ${LAYERLINT_STRICT:-false} in
        true) strict=--strict ;;
        false) strict= ;;
        *) echo "LAYERLINT_STRICT must be true or false" >&2; exit 2 ;;
      esac
      layerlint check --report=gitlab=layerlint-quality.json --report=junit=layerlint-junit.xml \
        ${strict:+"$strict"} \
        ${LAYERLINT_CONFIG:+"--config=$LAYERLINT_CONFIG"} \
        ${LAYERLINT_BUILD:+"--build=$LAYERLINT_BUILD"} \
        ${LAYERLINT_SINCE:+"--since=$LAYERLINT_SINCE"}
  artifacts:
    when: always
    reports:
      codequality: layerlint-quality.json
      junit: layerlint-junit.xml
