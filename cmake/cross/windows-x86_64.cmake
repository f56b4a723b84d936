# The toolchain of `./dev package windows-x86_64`: this machine's Clang, and Debian's MinGW.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LAYERLINT_CROSS_DIR)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -pthread -L/usr/lib/gcc/x86_64-w64-mingw32/12-posix")
set(CMAKE_FIND_ROOT_PATH "${LAYERLINT_CROSS_DIR}/windows-x86_64/libraries")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

set(llvm "${LAYERLINT_CROSS_DIR}/windows-x86_64/llvm")
set(LAYERLINT_LLVM_HEADERS "${llvm}/include" "${llvm}/tools/clang/include"
    "${LAYERLINT_CROSS_DIR}/src/llvm/llvm/include" "${LAYERLINT_CROSS_DIR}/src/llvm/clang/include")
# lld takes what it needs from these, in any order.
file(GLOB LAYERLINT_LLVM_LIBRARIES "${llvm}/lib/*.a")
list(APPEND LAYERLINT_LLVM_LIBRARIES ntdll psapi version ws2_32)
