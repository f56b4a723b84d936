# usage: cmake -DSTATE=folder -DDEPFILE=file -DBUILD=folder -DAVOID_BUILD_FILES=bool -P FinishCheck.cmake
#
# Runs after a check has passed, and adjusts the stamp and the depfile that it wrote.

# The stamp gets the time at which the check started. A header that was generated or edited while
# the check ran is then newer than the stamp, and the check runs again.
file(RENAME "${STATE}/started" "${STATE}/passed")

# The build tool takes a path in the build folder for one of its own outputs or targets, and builds
# it before the check. That is a cycle if the output in turn waits for the check. So a check that
# read such a path gives up its depfile, and runs on every build.
if(AVOID_BUILD_FILES)
  file(READ "${DEPFILE}" depfile)
  string(REGEX MATCH "^[^\n]*/passed:" rule "${depfile}")
  # CMake writes its JSON files while it configures, so they cannot be part of a cycle.
  string(REGEX REPLACE "[^\n]*\\.json( \\\\)?\n" "" paths "${depfile}")
  # Undo Make's escapes, and end each path with a slash so that the build folder itself matches.
  string(REGEX REPLACE "[\\$]([ #$])" "\\1" paths "${paths}")
  string(REGEX REPLACE "( \\\\)?\n" "/\n" paths "${paths}")
  string(FIND "${paths}" "\n  ${BUILD}/" position)
  if(position GREATER -1)
    string(REGEX REPLACE ":$" ".always" absent "${rule}")
    file(WRITE "${DEPFILE}" "${rule} ${absent}\n${absent}:\n")
  endif()
endif()
