# Makes CMake write layerlint-targets.json beside compile_commands.json. layerlint's `links` rule and
# its @target/NAME selector read that file. This script changes nothing else in the build.
#
#   layerlint cmake-script > layerlint.cmake
#   cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_PROJECT_INCLUDE=$PWD/layerlint.cmake
#
# CMake's File API cannot serve: it leaves out interface libraries and the scope of links, and
# before CMake 3.27 a project cannot ask for it in its first configure.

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

# Escapes the text in a variable for a JSON string.
function(_layerlint_escape variable)
  set(text "${${variable}}")
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  string(REPLACE "\t" "\\t" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Appends `"key": "value"` to the JSON fields in the variable `object`. With EVALUATE, CMake replaces
# the value's generator expressions by their results, if it can. Otherwise they are kept, and a JSON
# escape hides them from file(GENERATE).
function(_layerlint_add_field key value)
  _layerlint_escape(key)
  _layerlint_escape(value)
  if("${ARGN}" STREQUAL "EVALUATE" AND value MATCHES "\\$<")
    _layerlint_hide_unevaluable("${value}")
  else()
    string(REPLACE "$<" "$\\u003c" value "${value}")
  endif()
  if(NOT object STREQUAL "")
    string(APPEND object ", ")
  endif()
  set(object "${object}\"${key}\": \"${value}\"" PARENT_SCOPE)
endfunction()

# Sets `evaluable` to a pattern for the expressions that mean the same in file(GENERATE) as in a
# target's property. Others, such as $<LINK_LANGUAGE>, would fail there, and the configure with them.
function(_layerlint_list_evaluable)
  set(names "[01]" BOOL NOT AND OR IF STREQUAL "EQUAL:[0-9]+,[0-9]+" IN_LIST "VERSION_[A-Z_]+"
            "(LOWER|UPPER)_CASE" PLATFORM_ID "(BUILD|BUILD_LOCAL|INSTALL)_INTERFACE")
  if(NOT is_multi_config)
    list(APPEND names CONFIG)
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(language IN ITEMS C CXX CUDA Fortran HIP OBJC OBJCXX)
    # A language that only another folder enables has no compiler here.
    if((DEFINED CMAKE_${language}_COMPILER_ID OR NOT language IN_LIST languages)
       AND NOT context STREQUAL "")
      list(APPEND names "${language}_COMPILER_[A-Z_]+")
    endif()
  endforeach()
  list(JOIN names "|" evaluable)
  set(evaluable "${evaluable}" PARENT_SCOPE)
endfunction()

# Sets `is_evaluable` for the text between the brackets of an expression.
function(_layerlint_is_evaluable inside)
  set(is_evaluable false)
  if(inside MATCHES "u003c")
    # It holds an expression that is kept.
  elseif(inside MATCHES "^TARGET_PROPERTY:([^,]+),([A-Za-z0-9_]+)$")
    # A property could hold any text, so only a test of it is evaluated.
    string(FIND "${text}" "$<BOOL:$<${inside}>>" test)
    if(TARGET "${CMAKE_MATCH_1}" AND NOT is_multi_config
       AND (test GREATER -1 OR CMAKE_MATCH_2 STREQUAL "TYPE") AND NOT inside MATCHES "LOCATION")
      set(is_evaluable true)
    endif()
  elseif(inside MATCHES "^TARGET_EXISTS:(.*)")
    if(NOT "${CMAKE_MATCH_1}" IN_LIST hidden_targets)
      set(is_evaluable true)
    endif()
  elseif(inside MATCHES "^(${open}|(${evaluable})(:|$))")
    set(is_evaluable true)
  endif()
  set(is_evaluable ${is_evaluable} PARENT_SCOPE)
endfunction()

# Sets `value` to `text`, with only those expressions hidden from file(GENERATE) that it cannot
# evaluate. For example, $<$<CONFIG:Debug>:$<LINK_ONLY:a>> is written as $<0:$<LINK_ONLY:a>>.
function(_layerlint_hide_unevaluable text)
  # Each round takes an innermost expression, and replaces its brackets.
  string(ASCII 1 open)
  string(ASCII 2 close)
  while(text MATCHES "\\$<([^<>]*)>")
    set(inside "${CMAKE_MATCH_1}")
    _layerlint_is_evaluable("${inside}")
    if(is_evaluable)
      string(REPLACE "$<${inside}>" "${open}${inside}${close}" text "${text}")
    else()
      string(REPLACE "$<${inside}>" "$\\u003c${inside}\\u003e" text "${text}")
    endif()
  endwhile()
  string(REPLACE "$<" "$\\u003c" text "${text}")
  string(REPLACE "${open}" "$<" text "${text}")
  string(REPLACE "${close}" ">" text "${text}")
  set(value "${text}" PARENT_SCOPE)
endfunction()

# Appends the JSON object of a target to the variable `target_objects`.
function(_layerlint_describe_target target)
  set(properties TYPE IMPORTED IMPORTED_LOCATION SOURCE_DIR LINK_LIBRARIES INTERFACE_LINK_LIBRARIES
                 INTERFACE_LINK_LIBRARIES_DIRECT)
  get_property(is_imported TARGET "${target}" PROPERTY IMPORTED)
  if(NOT is_imported)
    list(APPEND properties SOURCES INTERFACE_SOURCES PUBLIC_HEADER PRIVATE_HEADER INCLUDE_DIRECTORIES
                           INTERFACE_INCLUDE_DIRECTORIES LINK_DIRECTORIES HEADER_SETS
                           INTERFACE_HEADER_SETS)
    get_property(own_sets TARGET "${target}" PROPERTY HEADER_SETS)
    get_property(interface_sets TARGET "${target}" PROPERTY INTERFACE_HEADER_SETS)
    foreach(name IN LISTS own_sets interface_sets)
      list(APPEND properties "HEADER_SET_${name}")
    endforeach()
    get_property(module_sets TARGET "${target}" PROPERTY CXX_MODULE_SETS)
    get_property(public_module_sets TARGET "${target}" PROPERTY INTERFACE_CXX_MODULE_SETS)
    foreach(name IN LISTS module_sets)
      if(NOT name IN_LIST public_module_sets)
        list(APPEND properties CXX_MODULE_SETS "CXX_MODULE_SET_${name}")
      endif()
    endforeach()
    list(REMOVE_DUPLICATES properties)
  endif()

  set(object "")
  _layerlint_add_field(name "${target}")
  foreach(property IN LISTS properties)
    get_property(_layerlint_value TARGET "${target}" PROPERTY "${property}")
    # CMake never evaluates the interface of a target that nothing links, so it may be malformed.
    set(mode EVALUATE)
    if(evaluable STREQUAL "" OR (property MATCHES "^INTERFACE_" AND NOT _layerlint_is_linked_${target}))
      set(mode "")
    endif()
    if(DEFINED _layerlint_value AND NOT _layerlint_value STREQUAL "")
      if(property STREQUAL "LINK_LIBRARIES")
        string(REGEX REPLACE "(\\$<TARGET_PROPERTY:)([A-Za-z0-9_]+>)" "\\1${target},\\2"
               _layerlint_value "${_layerlint_value}")
      endif()
      _layerlint_add_field("${property}" "${_layerlint_value}" ${mode})
    endif()
  endforeach()

  get_property(type TARGET "${target}" PROPERTY TYPE)
  if(NOT is_imported AND NOT is_multi_config)
    if(type MATCHES "^(STATIC|SHARED)_LIBRARY$")
      string(APPEND object ", \"file\": \"$<TARGET_LINKER_FILE:${target}>\"")
    endif()
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.2 AND NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
      string(APPEND object ", \"objects\": \"$<TARGET_INTERMEDIATE_DIR:${target}>\"")
    endif()
  endif()
  set(target_objects "${target_objects},\n  {${object}}" PARENT_SCOPE)
endfunction()

# Appends the aliases that the targets refer to to the JSON fields in `aliases`, and sets
# _layerlint_is_linked_NAME for each target that they refer to. CMake cannot list its aliases, so
# every word is tried, and those in `references` too. Sets `words` to them.
function(_layerlint_find_references targets references)
  foreach(target IN LISTS targets)
    foreach(property IN ITEMS LINK_LIBRARIES INTERFACE_LINK_LIBRARIES INTERFACE_LINK_LIBRARIES_DIRECT
                              SOURCES INTERFACE_SOURCES INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES)
      get_property(_layerlint_value TARGET "${target}" PROPERTY ${property})
      if(property MATCHES "LINK_LIBRARIES" OR "${_layerlint_value}" MATCHES "<TARGET_")
        string(APPEND references " ${_layerlint_value}")
      endif()
    endforeach()
  endforeach()
  string(REGEX REPLACE "\\$<[A-Z_01]+:|>:" " " references "${references}")
  string(REGEX MATCHALL "[A-Za-z0-9_.+:-]+" words "${references}")
  list(REMOVE_DUPLICATES words)
  set(object "${aliases}")
  foreach(word IN LISTS words)
    if(TARGET "${word}")
      get_target_property(name "${word}" NAME)
      set(_layerlint_is_linked_${name} true PARENT_SCOPE)
      if(NOT "${name}" STREQUAL "${word}")
        _layerlint_add_field("${word}" "${name}")
      endif()
    endif()
  endforeach()
  set(aliases "${object}" PARENT_SCOPE)
  set(words "${words}" PARENT_SCOPE)
endfunction()

# Records what cannot be seen from another folder: this one's imported targets, and all its targets
# if it is added twice.
function(_layerlint_record_folder)
  get_property(built DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
  set_property(GLOBAL APPEND PROPERTY _LAYERLINT_TARGETS ${built})
  get_property(imported DIRECTORY PROPERTY IMPORTED_TARGETS)
  if("${imported}" STREQUAL "")
    return()
  endif()
  set(target_objects "")
  set(evaluable "") # Their expressions may name targets that only this folder sees.
  foreach(target IN LISTS imported)
    _layerlint_describe_target("${target}")
  endforeach()
  get_property(aliases GLOBAL PROPERTY _LAYERLINT_ALIASES)
  list(APPEND built ${imported})
  _layerlint_find_references("${built}" "")
  set_property(GLOBAL APPEND PROPERTY _LAYERLINT_WORDS ${words})
  set_property(GLOBAL PROPERTY _LAYERLINT_ALIASES "${aliases}")
  set_property(GLOBAL APPEND_STRING PROPERTY _LAYERLINT_IMPORTED "${target_objects}")
endfunction()

# Sets `folders` to every source folder, and `targets` to every target that is visible from here.
# The other imported targets are the `hidden_targets`.
# CMake shows only the first instance of a folder that is added twice, and `is_complete` says so.
function(_layerlint_list_targets)
  set(pending "${CMAKE_SOURCE_DIR}")
  set(folders "")
  get_property(targets GLOBAL PROPERTY _LAYERLINT_TARGETS)
  set(hidden_targets "")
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
      else()
        list(APPEND hidden_targets "${target}")
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES targets)
  foreach(result IN ITEMS folders targets hidden_targets is_complete)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

function(_layerlint_write_targets)
  _layerlint_list_targets()
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  # An expression such as $<CXX_COMPILER_ID> needs some target as its context.
  set(context "")
  foreach(target IN LISTS targets)
    get_property(is_imported TARGET "${target}" PROPERTY IMPORTED)
    if(NOT is_imported)
      set(context TARGET "${target}")
      break()
    endif()
  endforeach()
  _layerlint_list_evaluable()

  get_property(aliases GLOBAL PROPERTY _LAYERLINT_ALIASES)
  get_property(words GLOBAL PROPERTY _LAYERLINT_WORDS)
  _layerlint_find_references("${targets}" "${words}")
  get_property(target_objects GLOBAL PROPERTY _LAYERLINT_IMPORTED)
  foreach(target IN LISTS targets)
    _layerlint_describe_target("${target}")
  endforeach()
  string(REGEX REPLACE "^,\n" "\n" target_objects "${target_objects}")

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
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/layerlint-targets.json" CONTENT
       "{${object},\n \"targets\": [${target_objects}],\n \"aliases\": {${aliases}},
 \"inputs\": {${hashes}}}\n" ${context})
endfunction()

# Writes the file once every folder has ended. CMake may read a folder of subdirs() after its parent
# has ended, and until then the folder has no list file.
function(_layerlint_end_folder)
  get_property(awaited GLOBAL PROPERTY _LAYERLINT_AWAITED_FOLDERS)
  if("${awaited}" STREQUAL "")
    return()
  endif()
  get_property(children DIRECTORY PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    get_property(list_file DIRECTORY "${child}" PROPERTY LISTFILE_STACK)
    if("${list_file}" STREQUAL "" AND EXISTS "${child}/CMakeLists.txt")
      list(APPEND awaited "${child}")
    endif()
  endforeach()
  list(REMOVE_ITEM awaited "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(GLOBAL PROPERTY _LAYERLINT_AWAITED_FOLDERS "${awaited}")
  if("${awaited}" STREQUAL "")
    _layerlint_write_targets()
  else()
    _layerlint_record_folder()
  endif()
endfunction()

# CMake has no hook for the start or end of a file, but sets CMAKE_CURRENT_LIST_DIR at both. When it
# sets the variable back at the end of a folder, even the project's deferred calls have run.
function(_layerlint_watch_files variable access value file stack)
  if("${access}" STREQUAL "MODIFIED_ACCESS")
    set_property(GLOBAL APPEND PROPERTY _LAYERLINT_CMAKE_FILES "${file}")
    if("${stack}" STREQUAL "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt"
       AND NOT "${file}" STREQUAL "${stack}")
      _layerlint_end_folder()
    endif()
  endif()
endfunction()

set_property(GLOBAL PROPERTY _LAYERLINT_AWAITED_FOLDERS "${CMAKE_SOURCE_DIR}")
variable_watch(CMAKE_CURRENT_LIST_DIR _layerlint_watch_files)

cmake_policy(POP)
