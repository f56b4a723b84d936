# Makes CMake write layerlint-targets.json beside compile_commands.json. layerlint's `links` rule and
# its @target/NAME selector read that file. This script changes nothing else in the build.
#
#   layerlint cmake-script > layerlint.cmake
#   cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_PROJECT_INCLUDE=$PWD/layerlint.cmake
#
# The properties are written with their generator expressions, because file(GENERATE) fails on
# $<LINK_ONLY>, and CMake's File API leaves out interface libraries or their include folders.

# Every project() call includes this script, and layerlint_add_check includes a copy of it.
if(COMMAND _layerlint_write_targets)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(STATUS "layerlint: CMake 3.21 or later is needed to write layerlint-targets.json")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Appends `"key": "value"` to the list of JSON fields in the variable `object`.
function(_layerlint_add_field key value)
  foreach(text IN ITEMS key value)
    if(NOT "${${text}}" MATCHES "[\\\"\n\t]")
      continue()
    endif()
    string(REPLACE "\\" "\\\\" ${text} "${${text}}")
    string(REPLACE "\"" "\\\"" ${text} "${${text}}")
    string(REPLACE "\n" "\\n" ${text} "${${text}}")
    string(REPLACE "\t" "\\t" ${text} "${${text}}")
  endforeach()
  if(NOT "${object}" STREQUAL "")
    string(APPEND object ", ")
  endif()
  set(object "${object}\"${key}\": \"${value}\"" PARENT_SCOPE)
endfunction()

# Sets `object` to the JSON fields of a target, and `words` to the words in them that may be aliases.
function(_layerlint_describe_target target)
  set(properties TYPE IMPORTED SOURCE_DIR LINK_LIBRARIES INTERFACE_LINK_LIBRARIES
                 INTERFACE_LINK_LIBRARIES_DIRECT)
  get_property(is_imported TARGET "${target}" PROPERTY IMPORTED)
  if(NOT is_imported)
    list(APPEND properties SOURCES INTERFACE_SOURCES PUBLIC_HEADER PRIVATE_HEADER INCLUDE_DIRECTORIES
                           INTERFACE_INCLUDE_DIRECTORIES HEADER_SETS INTERFACE_HEADER_SETS)
    get_property(own_sets TARGET "${target}" PROPERTY HEADER_SETS)
    get_property(interface_sets TARGET "${target}" PROPERTY INTERFACE_HEADER_SETS)
    foreach(name IN LISTS own_sets interface_sets)
      list(APPEND properties "HEADER_SET_${name}")
    endforeach()
    list(REMOVE_DUPLICATES properties)
  endif()

  set(object "")
  _layerlint_add_field(name "${target}")
  set(references "")
  foreach(property IN LISTS properties)
    set(value "")
    get_property(value TARGET "${target}" PROPERTY "${property}")
    if(NOT "${value}" STREQUAL "")
      _layerlint_add_field("${property}" "${value}")
      if(property MATCHES "LINK_LIBRARIES" OR "${value}" MATCHES "<TARGET_")
        string(APPEND references " ${value}")
      endif()
    endif()
  endforeach()
  string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" words "${references}")
  set(object "${object}" PARENT_SCOPE)
  set(words "${words}" PARENT_SCOPE)
endfunction()

# Sets `folders` to every source folder, and `targets` to every target that is visible from the top.
# CMake shows only the first instance of a folder that is added twice, and `is_complete` says so.
function(_layerlint_list_targets)
  set(pending "${CMAKE_SOURCE_DIR}")
  set(folders "")
  set(targets "")
  set(is_complete true)
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending folder)
    if("${folder}" IN_LIST folders OR NOT IS_DIRECTORY "${folder}")
      set(is_complete false)
      continue()
    endif()
    list(APPEND folders "${folder}")
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    list(APPEND pending ${children})
    get_property(built DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    get_property(imported DIRECTORY "${folder}" PROPERTY IMPORTED_TARGETS)
    foreach(target IN LISTS built imported)
      if(TARGET "${target}")
        list(APPEND targets "${target}")
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES targets)
  foreach(result IN ITEMS folders targets is_complete)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

function(_layerlint_write_targets)
  _layerlint_list_targets()
  set(target_objects "")
  set(separator "")
  set(candidates "")
  foreach(target IN LISTS targets)
    _layerlint_describe_target("${target}")
    string(APPEND target_objects "${separator}\n  {${object}}")
    set(separator ",")
    list(APPEND candidates ${words})
  endforeach()

  # CMake cannot list the aliases, so every word that might be one is tried.
  set(object "")
  list(REMOVE_DUPLICATES candidates)
  foreach(word IN LISTS candidates)
    if(TARGET "${word}")
      get_target_property(aliased "${word}" ALIASED_TARGET)
      if(NOT "${aliased}" STREQUAL "aliased-NOTFOUND")
        _layerlint_add_field("${word}" "${aliased}")
      endif()
    endif()
  endforeach()
  set(aliases "${object}")

  # The hashes of the project's CMake files tell layerlint when this file is out of date.
  set(object "")
  get_property(inputs GLOBAL PROPERTY _LAYERLINT_CMAKE_FILES)
  list(TRANSFORM folders APPEND "/CMakeLists.txt")
  list(APPEND inputs ${folders})
  list(REMOVE_DUPLICATES inputs)
  foreach(input IN LISTS inputs)
    cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${input}" is_in_sources)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${input}" is_in_build)
    if("${CMAKE_BINARY_DIR}" STREQUAL "${CMAKE_SOURCE_DIR}")
      set(is_in_build false)
    endif()
    if(is_in_sources AND NOT is_in_build AND EXISTS "${input}" AND NOT IS_DIRECTORY "${input}")
      file(MD5 "${input}" hash)
      _layerlint_add_field("${input}" "${hash}")
    endif()
  endforeach()
  set(hashes "${object}")

  set(object "\"version\": \"1\", \"complete\": \"${is_complete}\"")
  _layerlint_add_field(source "${CMAKE_SOURCE_DIR}")
  _layerlint_add_field(build "${CMAKE_BINARY_DIR}")
  # An unchanged file keeps its time, so that a check that depends on it does not run again.
  set(path "${CMAKE_BINARY_DIR}/layerlint-targets.json")
  file(WRITE "${path}.new" "{${object},\n \"targets\": [${target_objects}],\n"
                           " \"aliases\": {${aliases}},\n \"inputs\": {${hashes}}}\n")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT RESULT ignored)
  file(REMOVE "${path}.new")
endfunction()

# CMake has no list of the files that it has read, but sets CMAKE_CURRENT_LIST_DIR for each.
function(_layerlint_record_cmake_file variable access value file)
  if("${access}" STREQUAL "MODIFIED_ACCESS")
    set_property(GLOBAL APPEND PROPERTY _LAYERLINT_CMAKE_FILES "${file}")
  endif()
endfunction()
variable_watch(CMAKE_CURRENT_LIST_DIR _layerlint_record_cmake_file)

# Calls that the project defers can still add links, so the file is written after all of them. The
# rounds are limited, in case another script waits for the end in the same way.
function(_layerlint_write_targets_last round)
  cmake_language(DEFER GET_CALL_IDS waiting)
  if(NOT "${waiting}" STREQUAL "" AND round LESS 20)
    math(EXPR round "${round} + 1")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _layerlint_write_targets_last ${round})")
  else()
    _layerlint_write_targets()
  endif()
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _layerlint_write_targets_last 0)

cmake_policy(POP)
