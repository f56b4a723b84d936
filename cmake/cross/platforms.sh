#!/usr/bin/env bash
# The part of ./dev that builds and tests for other platforms. ./dev reads it with `source`.
#
# All that does not change with layerlint's code is made once, in $CROSS. A step that was
# interrupted goes on or starts again in the next run.

readonly CROSS=${LAYERLINT_CROSS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/layerlint-cross}
readonly WINDOWS=$CROSS/windows-x86_64
readonly MINGW=x86_64-w64-mingw32

# once FOLDER FUNCTION [ARGUMENT...]
# Runs the function, with the folder as its first argument, unless it has succeeded before.
once() {
  [[ ! -f $1/.done ]] || return 0
  say "making $1"
  mkdir -p "$1"
  "$2" "$1" "${@:3}"
  touch "$1/.done"
}

# apt-get for arm64 and source packages. It has a state of its own, so the system's stays as it is.
cross_apt() {
  local state=$CROSS/apt file
  mkdir -p "$state"/{lists/partial,cache/archives/partial,sources}
  touch "$state/status"
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [[ ! -f $file ]] || sed -E -e 's/^Types:.*/Types: deb deb-src/' -e 's/^deb (.*)/&\ndeb-src \1/' \
      "$file" >"$state/sources/${file##*/}"
  done
  local apt=(apt-get -qq -o Dir::State::lists="$state/lists" -o Dir::State::status="$state/status"
    -o Dir::Cache="$state/cache" -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$state/sources"
    -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" "$@"
}

# unpack_source FOLDER PACKAGE
# Unpacks the upstream part of one of Debian's source packages.
unpack_source() {
  (cd "$CROSS/src" && cross_apt source --download-only "$2")
  tar -C "$1" --strip-components=1 -xf "$(printf '%s\n' "$CROSS/src/$2"_*.orig.tar.?z | sort -V | tail -n 1)"
}

# conda_install FOLDER PLATFORM PACKAGE...
conda_install() {
  has micromamba || die "micromamba is missing; it installs ${*:3} from conda-forge"
  rm -rf "$1"
  micromamba create -y -q -p "$1" --platform "$2" -c conda-forge "${@:3}" >/dev/null
}

# cross_compile PLATFORM TARGET...
cross_compile() {
  LARGE_UNITS=${LARGE_UNITS:-ON} configure "build-$1" --toolchain "$PWD/cmake/cross/$1.cmake" \
    -DLAYERLINT_CROSS_DIR="$CROSS" -DLAYERLINT_TESTS=OFF
  compile "build-$1" "${@:2}"
}

make_arm64_sysroot() (
  cd "$1" || exit
  cross_apt download libclang-19-dev llvm-19-dev libc6 libc6-dev linux-libc-dev libstdc++-12-dev libstdc++6 \
    libgcc-12-dev libgcc-s1 zlib1g-dev libzstd-dev libpugixml-dev libyaml-cpp-dev libcli11-dev
  local file
  for file in ./*.deb; do dpkg-deb --extract "$file" .; done
  rm ./*.deb
  find . -lname '/*' | while read -r file; do ln -sfnr "$1$(readlink "$file")" "$file"; done
)

prepare_linux() {
  need lld-19
  once "$CROSS/linux-arm64/sysroot" make_arm64_sysroot
}

build_windows_llvm() {
  local tools=/usr/lib/llvm-19/bin
  say "building Clang's libraries for Windows, which takes about an hour of CPU time"
  cmake -S "$CROSS/src/llvm/llvm" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_FLAGS=-w -DLLVM_ENABLE_WARNINGS=OFF \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER=/usr/bin/clang-19 -DCMAKE_CXX_COMPILER=/usr/bin/clang++-19 \
    -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET=$MINGW -DCMAKE_RC_COMPILER=$MINGW-windres \
    -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld -pthread -L/usr/lib/gcc/$MINGW/12-posix" \
    -DCMAKE_FIND_ROOT_PATH=/usr/$MINGW -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_PROJECT_LLVM_INCLUDE="$PWD/cmake/cross/LlvmParts.cmake" -DCMAKE_OPTIMIZE_DEPENDENCIES=ON \
    -DLLVM_ENABLE_PROJECTS=clang -DLLVM_TARGETS_TO_BUILD= -DLLVM_{HOST,DEFAULT_TARGET}_TRIPLE=x86_64-w64-windows-gnu \
    -DLLVM_NATIVE_TOOL_DIR=$tools -DLLVM_TABLEGEN=$tools/llvm-tblgen -DCLANG_TABLEGEN=$tools/clang-tblgen \
    -DLLVM_ENABLE_RTTI=ON -DLLVM_ENABLE_{ZLIB,ZSTD,LIBXML2,LIBEDIT}=OFF \
    -DLLVM_INCLUDE_{TESTS,EXAMPLES,BENCHMARKS,DOCS,UTILS}=OFF -D{LLVM,CLANG}_BUILD_TOOLS=OFF \
    -DCLANG_ENABLE_{ARCMT,STATIC_ANALYZER}=OFF >/dev/null
  compile "$1" layerlint-parts
}

build_windows_libraries() {
  local library
  for library in pugixml yaml-cpp; do
    once "$CROSS/src/$library" unpack_source $library
    cmake -S "$CROSS/src/$library" -B "$1/$library" -G Ninja -Wno-deprecated --no-warn-unused-cli \
      --toolchain "$PWD/cmake/cross/windows-x86_64.cmake" -DCMAKE_CXX_COMPILER=clang++-19 \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$1" -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF >/dev/null
    compile "$1/$library" install
  done
  cp -r /usr/include/CLI "$1/include"
}

prepare_windows() {
  need clang-tools-19 g++-mingw-w64-x86-64-posix lld-19
  once "$CROSS/src/llvm" unpack_source llvm-toolchain-19
  once "$WINDOWS/llvm" build_windows_llvm
  once "$WINDOWS/libraries" build_windows_libraries
}

# Linux's git cannot be run from Wine. This one has no shell, so it runs only hooks that are programs.
build_windows_git() (
  unpack_source "$1" git
  cd "$1" || exit
  sed -i -E 's/<(NTSecAPI|Psapi|tlHelp32)\.h>/\L&/' wrapper.c compat/win32/trace2_win32_process_info.c
  sed -i '1i #undef DETECT_MSYS_TTY' compat/winansi.c
  printf '%s\n' "CC = $MINGW-gcc-posix" "AR = $MINGW-ar" "RC = $MINGW-windres -O coff" 'CFLAGS = -O0 -w' \
    'LDFLAGS = -static' NO_{OPENSSL,CURL,EXPAT,GETTEXT,ICONV,PERL,TCLTK}=1 USE_{LIBPCRE,NED_ALLOCATOR}= \
    '%.h.gch: %.h' $'\t$(CC) -x c-header -o $@ $(ALL_CFLAGS) $<' >config.mak
  local target
  for target in {git-compat-util,cache,builtin}.h.gch git.exe; do
    make -s -j "$JOBS" uname_S=MINGW uname_R=3.0 MSYSTEM=MINGW64 "$target"
  done
)

test_windows() {
  command_package windows-x86_64
  need libz-mingw-w64-dev make wine wine64
  once "$WINDOWS/git" build_windows_git
  once "$WINDOWS/tools" conda_install win-64 python pip
  tests/platforms/in-wine "$WINDOWS" build-windows-x86_64/package/*.whl
}

# The tests stay x86-64 programs. A script that runs the arm64 program in qemu takes the place of
# layerlint.
test_arm64() {
  local program=$PWD/build-linux-arm64/qemu/layerlint
  command_package linux-arm64
  need libstdc++-12-dev-arm64-cross qemu-user
  install -D /dev/stdin "$program" <<END
#!/bin/sh
exec qemu-aarch64 "$PWD/build-linux-arm64/layerlint" "\$@"
END
  tests/platforms/platform_test.py "$program"
  LAYERLINT_TEST_PROGRAM=$program command_test -LE integration "$@"
}

compile_for_macos() {
  need
  once "$CROSS/macos-arm64/zig" conda_install linux-64 zig=0.14
  mkdir -p "$CROSS/macos-arm64/include"
  ln -sf /usr/include/{CLI,yaml-cpp,pugixml.hpp,pugiconfig.hpp} "$CROSS/macos-arm64/include"
  LARGE_UNITS=${LARGE_UNITS:-ON} configure build-macos-arm64 --toolchain "$PWD/cmake/cross/macos-arm64.cmake" \
    -DLAYERLINT_CROSS_DIR="$CROSS" -DLAYERLINT_TESTS=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
  compile build-macos-arm64 layerlint_core linter/CMakeFiles/layerlint.dir/cli/Main.cpp.o -- -k 0
}

test_llvm_22() {
  need libclang-22-dev lld-19 llvm-22-dev python3
  LARGE_UNITS=${LARGE_UNITS:-ON} configure build-llvm-22 -DLAYERLINT_LLVM_VERSION=22 -DLAYERLINT_TESTS=OFF \
    -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-19
  compile build-llvm-22 layerlint -- -k 0
  tests/platforms/platform_test.py build-llvm-22/layerlint
}

command_platform() {
  case ${1-} in
  windows-x86_64) test_windows ;;
  linux-arm64) test_arm64 "${@:2}" ;;
  macos-arm64) compile_for_macos ;;
  llvm-22) test_llvm_22 ;;
  *) die "platform takes windows-x86_64, linux-arm64, macos-arm64 or llvm-22, not '${1-}'" ;;
  esac
}

# Compiles the one file that no Linux build compiles. LLVM's headers for Linux serve, with one
# macro less.
lint_windows() {
  [[ -n $(matching '^linter/support/') ]] || return 0
  local headers=/usr/lib/llvm-19/include
  mkdir -p build-lint/windows/llvm/Config
  grep -v 'define LLVM_ON_UNIX' $headers/llvm/Config/llvm-config.h >build-lint/windows/llvm/Config/llvm-config.h
  clang++-19 --target=$MINGW -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Wno-missing-field-initializers \
    -Werror -Ilinter -isystem build-lint/windows -isystem $headers linter/support/SystemWindows.cpp
}
