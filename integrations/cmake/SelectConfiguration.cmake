# usage: cmake -DINPUT=file -DOUTPUT=file -DCONFIG=name -P SelectConfiguration.cmake
#
# A multi-config generator lists the commands of every configuration in compile_commands.json, but a
# build generates the headers of only one. This copies the file without the other configurations.
#
# It relies on CMake's own layout, with the command on the second line of each entry, because
# string(JSON) would parse the whole file again for every entry.

# A project that compiles nothing has no database.
if(NOT EXISTS "${INPUT}")
  return()
endif()
file(READ "${INPUT}" commands)

# CMake marks each command with -DCMAKE_INTDIR="CONFIG". The mark of our configuration is hidden
# while the entries that still have a mark are removed.
string(REGEX REPLACE "-DCMAKE_INTDIR=([\\\"]+${CONFIG}[\\\"])" "-DKEPT_INTDIR=\\1" commands "${commands}")
set(line "[^\n]*\n")
string(REGEX REPLACE "{\n${line}[^\n]*-DCMAKE_INTDIR=${line}( ${line})*},?\n" "" commands "${commands}")
string(REPLACE "-DKEPT_INTDIR=" "-DCMAKE_INTDIR=" commands "${commands}")
string(REPLACE ",\n]" "\n]" commands "${commands}")
file(WRITE "${OUTPUT}" "${commands}")
