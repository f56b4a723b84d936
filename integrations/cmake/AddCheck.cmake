# layerlint_add_check(NAME [ALL] [TEST] [CONFIG file] [DEPENDS file_or_target...] [ARGS argument...])
#
# Adds the target NAME, which runs `layerlint check` on this build's compile commands.
#
#   ALL      build NAME by default
#   TEST     add a CTest test of the same name too
#   CONFIG   default: the nearest .layerlint.yaml in or above the current source folder
#   DEPENDS  what must be built first, such as generated headers
#   ARGS     more arguments for `layerlint check`, which runs in the current source folder

# The functions keep these policies wherever they are called; include() restores the caller's.
cmake_policy(VERSION 3.21)

# Turns on compile_commands.json for every target. It runs at the end of configuration, because
# setting CMAKE_EXPORT_COMPILE_COMMANDS would affect only the targets that are defined afterwards.
# A header-only project has no commands, so its check falls back on the flags in its config.
function(_layerlint_export_commands check folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
      set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
      set_property(TARGET ${check} PROPERTY LAYERLINT_BUILD "--build=${CMAKE_BINARY_DIR}")
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _layerlint_export_commands(${check} "${child}")
  endforeach()
endfunction()

function(layerlint_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL;TEST" "CONFIG" "DEPENDS;ARGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(JOIN arg_UNPARSED_ARGUMENTS " " unknown)
    message(FATAL_ERROR "layerlint_add_check: unknown arguments: ${unknown}\n"
                        "Options of `layerlint check` go after ARGS.")
  endif()
  if("CONFIG" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "layerlint_add_check: CONFIG needs a file.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "layerlint_add_check needs compile_commands.json, which the generator "
                        "${CMAKE_GENERATOR} cannot write. Use Ninja or Makefiles.")
  endif()
  # EVAL expands `name` now. A deferred call would expand it when it runs, when it is no longer set.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
                            CALL _layerlint_export_commands ${name} [==[${CMAKE_SOURCE_DIR}]==])")

  set(program "$<TARGET_FILE:layerlint::layerlint>")
  set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.layerlint")
  file(MAKE_DIRECTORY "${state}")
  set(check "${program}" check "$<TARGET_PROPERTY:${name},LAYERLINT_BUILD>" --absolute-paths)
  if(NOT arg_ARGS MATCHES "(^|;)--cache-dir")
    list(APPEND check --cache-dir "${state}/cache")
  endif()
  if(DEFINED arg_CONFIG)
    cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE)
    list(APPEND check --config "${arg_CONFIG}")
  endif()

  # For Make, CMake adds each new depfile to those in this file. A deleted header would stay in it,
  # and rerun the check on every build.
  set(old_inputs "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")

  # The stamp exists only after a pass, so a failed check runs again until it is fixed.
  add_custom_command(OUTPUT "${state}/passed"
                     COMMAND "${CMAKE_COMMAND}" -E rm -f "${old_inputs}"
                     COMMAND ${check} ${arg_ARGS}
                             --stamp "${state}/passed" --depfile "${state}/read.d"
                     DEPENDS "${program}" ${arg_DEPENDS}
                     DEPFILE "${state}/read.d"
                     WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
                     COMMENT "Checking ${name} with layerlint"
                     COMMAND_EXPAND_LISTS VERBATIM)
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS "${state}/passed")
  add_dependencies(${name} layerlint::layerlint)

  if(arg_TEST)
    add_test(NAME ${name} COMMAND ${check} ${arg_ARGS} COMMAND_EXPAND_LISTS
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    # CTest builds nothing, so the default build has to build the layerlint program for the test.
    if(TARGET layerlint_program AND NOT TARGET layerlint_for_tests)
      add_custom_target(layerlint_for_tests ALL)
      add_dependencies(layerlint_for_tests layerlint_program)
    endif()
  endif()
endfunction()
