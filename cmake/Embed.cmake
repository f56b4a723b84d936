# layerlint_embed(OUTPUT file FOLDERS prefix folder [prefix folder...])
#
# Writes a C++ source that defines embeddedFiles() with every file below each folder, named
# prefix/path. It uses the assembler's .incbin, which is fast even for megabytes of data.
# A NUL follows each file's content, because Clang's lexer requires one.
function(layerlint_embed)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" OUTPUT FOLDERS)
  set(blobs "")
  set(table "")
  set(inputs "")
  set(count 0)
  while(arg_FOLDERS)
    list(POP_FRONT arg_FOLDERS prefix folder)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    foreach(name IN LISTS names)
      math(EXPR next "${count} + 1")
      string(APPEND blobs "Lembedded${count}: .incbin \"${folder}/${name}\"\n.byte 0\n")
      string(APPEND table ".long Lembedded${count} - Lembedded0\n")
      string(APPEND name_list "    \"${prefix}/${name}\",\n")
      list(APPEND inputs "${folder}/${name}")
      set(count ${next})
    endforeach()
  endwhile()
  string(APPEND blobs "Lembedded${count}:\n")
  string(APPEND table ".long Lembedded${count} - Lembedded0\n")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embedded.cpp.in" "${arg_OUTPUT}" @ONLY)
  set_source_files_properties("${arg_OUTPUT}" PROPERTIES OBJECT_DEPENDS "${inputs}"
                              SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
