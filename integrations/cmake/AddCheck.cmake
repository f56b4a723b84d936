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

# Calls _layerlint_visit_target for every target in and below a folder.
function(_layerlint_visit_folder check folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    _layerlint_visit_target(${check} ${target})
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _layerlint_visit_folder(${check} "${child}")
  endforeach()
endfunction()

# Exports the target's compile commands, and records on the check what it needs to know of the
# target. If no target compiles anything, the check uses the flags in its config.
function(_layerlint_visit_target check target)
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set_property(TARGET ${check} PROPERTY LAYERLINT_HAS_COMMANDS ON)
  endif()
  get_target_property(dependencies ${target} MANUALLY_ADDED_DEPENDENCIES)
  if(check IN_LIST dependencies)
    set_property(TARGET ${check} PROPERTY LAYERLINT_AVOID_BUILD_FILES ON)
  endif()
endfunction()

# Runs at the end of configuration, when all targets are known. Setting CMAKE_EXPORT_COMPILE_COMMANDS
# instead would affect only the targets that are defined afterwards.
function(_layerlint_finish_check check)
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${CMAKE_SOURCE_DIR}" is_in_source)
  set_property(TARGET ${check} PROPERTY LAYERLINT_AVOID_BUILD_FILES ${is_in_source})
  _layerlint_visit_folder(${check} "${CMAKE_SOURCE_DIR}")

  # With newer versions of CMake, Ninja keeps the last depfile in its own log, and that may now form
  # a cycle. Ninja discards the entry if the stamp is newer, and runs the check.
  get_target_property(avoids_build_files ${check} LAYERLINT_AVOID_BUILD_FILES)
  if(avoids_build_files AND CMAKE_GENERATOR MATCHES Ninja)
    get_target_property(folder ${check} BINARY_DIR)
    file(GLOB_RECURSE depfiles "${folder}/CMakeFiles/${check}.layerlint/read-*.d")
    foreach(depfile IN LISTS depfiles)
      cmake_path(REPLACE_FILENAME depfile passed)
      file(TOUCH "${depfile}")
    endforeach()
  endif()
endfunction()

# For a multi-config generator: sets `database` to a compile database with only the commands of the
# configuration being built, and `select` to the command that writes it.
function(_layerlint_select_configuration check database select)
  # It sits beside compile_commands.json, because layerlint takes its folder as the build folder.
  set(selected "${CMAKE_BINARY_DIR}/compile_commands.${check}.$<CONFIG>.json")
  set(${database} "${selected}" PARENT_SCOPE)
  set(${select} "${CMAKE_COMMAND}" "-DINPUT=${CMAKE_BINARY_DIR}/compile_commands.json"
                "-DOUTPUT=${selected}" "-DCONFIG=$<CONFIG>"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SelectConfiguration.cmake" PARENT_SCOPE)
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
  # The `links` rule needs the targets.
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Targets.cmake")
  # EVAL expands `name` now. A deferred call would expand it when it runs, when it is no longer set.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
                            CALL _layerlint_finish_check ${name})")

  set(program "$<TARGET_FILE:layerlint::layerlint>")
  set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.layerlint")
  set(has_commands "$<BOOL:$<TARGET_PROPERTY:${name},LAYERLINT_HAS_COMMANDS>>")
  set(database "${CMAKE_BINARY_DIR}")
  set(select "")
  if(CMAKE_GENERATOR MATCHES "Multi-Config")
    string(APPEND state "/$<CONFIG>")
    _layerlint_select_configuration(${name} database select)
    list(APPEND arg_DEPENDS "$<${has_commands}:${CMAKE_BINARY_DIR}/compile_commands.json>")
  endif()
  set(check "${program}" check "$<${has_commands}:--build=${database}>" --absolute-paths)
  if(NOT arg_ARGS MATCHES "(^|;)--cache-dir")
    list(APPEND check --cache-dir "${state}/cache")
  endif()
  if(DEFINED arg_CONFIG)
    cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE)
    list(APPEND check --config "${arg_CONFIG}")
  endif()

  # Each mode has its own depfile, so that one from before a change of mode cannot cause a cycle.
  set(avoids_build_files "$<BOOL:$<TARGET_PROPERTY:${name},LAYERLINT_AVOID_BUILD_FILES>>")
  set(depfile "${state}/read-${avoids_build_files}.d")

  # For Make, CMake adds each new depfile to those in this file. A deleted header would stay in it,
  # and rerun the check on every build.
  set(old_inputs "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")

  # The stamp exists only after a pass, so a failed check runs again until it is fixed.
  add_custom_command(OUTPUT "${state}/passed"
                     COMMAND "${CMAKE_COMMAND}" -E rm -f "${old_inputs}"
                     COMMAND ${select}
                     COMMAND "${CMAKE_COMMAND}" -E make_directory "${state}"
                     COMMAND "${CMAKE_COMMAND}" -E touch "${state}/started"
                     COMMAND ${check} ${arg_ARGS}
                             --stamp "${state}/passed" --depfile "${depfile}"
                     COMMAND "${CMAKE_COMMAND}" "-DSTATE=${state}" "-DBUILD=${CMAKE_BINARY_DIR}"
                             "-DDEPFILE=${depfile}" "-DAVOID_BUILD_FILES=${avoids_build_files}"
                             -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/FinishCheck.cmake"
                     DEPENDS "${program}" ${arg_DEPENDS}
                     DEPFILE "${depfile}"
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
    if(select)
      add_test(NAME ${name}_commands COMMAND ${select})
      set_tests_properties(${name}_commands PROPERTIES FIXTURES_SETUP ${name})
      set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED ${name})
    endif()
    # CTest builds nothing, so the default build has to build the layerlint program for the test.
    if(TARGET layerlint_program AND NOT TARGET layerlint_for_tests)
      add_custom_target(layerlint_for_tests ALL)
      add_dependencies(layerlint_for_tests layerlint_program)
    endif()
  endif()
endfunction()
