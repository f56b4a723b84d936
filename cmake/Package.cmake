# Configures the .tar.gz and the .deb, or the .zip, with the licence notices of the libraries inside the program.
# integrations/python/layerlint_wheel.py makes the wheel from the archive.

set(LAYERLINT_CONTACT "The layerlint project" CACHE STRING "The Maintainer field of the .deb")

# Debian's packages hold the notices. Their copyright files refer to the full texts of the common
# licences, so those are included too.
set(notices
    "llvm=doc/llvm-${llvm_major}-dev/copyright"
    "clang=doc/libclang-${llvm_major}-dev/copyright"
    "cli11=doc/libcli11-dev/copyright"
    "pugixml=doc/libpugixml-dev/copyright"
    "yaml-cpp=doc/libyaml-cpp-dev/copyright"
    "Apache-2.0=common-licenses/Apache-2.0")
if(MINGW)
  list(APPEND notices
       "mingw-w64=doc/mingw-w64-common/copyright"
       "gcc-runtime=doc/libstdc++6/copyright"
       "GPL-3=common-licenses/GPL-3")
else()
  list(APPEND notices "zlib=doc/zlib1g-dev/copyright" "zstd=doc/libzstd-dev/copyright")
endif()
get_target_property(is_static layerlint LAYERLINT_IS_STATIC)
if(is_static)
  list(APPEND notices
       "glibc=doc/libc6/copyright"
       "gcc-runtime=doc/libstdc++6/copyright"
       "LGPL-2.1=common-licenses/LGPL-2.1"
       "GPL-3=common-licenses/GPL-3")
endif()
set(absent_notices "")
foreach(notice IN LISTS notices)
  string(REGEX MATCH "^([^=]+)=(.+)$" notice "${notice}")
  set(source "/usr/share/${CMAKE_MATCH_2}")
  if(EXISTS "${source}")
    file(REAL_PATH "${source}" source)
    install(FILES "${source}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party"
            RENAME "${CMAKE_MATCH_1}.txt")
  else()
    list(APPEND absent_notices "${source}")
  endif()
endforeach()

set(CPACK_GENERATOR TGZ DEB)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_CONTACT "${LAYERLINT_CONTACT}")
set(CPACK_PACKAGE_VENDOR "")
string(TOLOWER "layerlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DESCRIPTION
    "layerlint takes the #include edges of a project from Clang, checks them against
rules in YAML, and reports drift from the include maps in its Doxygen output.")
set(CPACK_STRIP_FILES ON)
if(is_static AND NOT CMAKE_CROSSCOMPILING)
  # With Clang, CMake picks llvm-strip, which rejects a static program that GNU ld has linked.
  find_program(LAYERLINT_STRIP strip REQUIRED)
  set(CMAKE_STRIP "${LAYERLINT_STRIP}" CACHE FILEPATH "The program that strips a package" FORCE)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(NOT is_static)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_LAYERLINT_ABSENT_NOTICES "${absent_notices}")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/RequireNotices.cmake")
include(CPack)
