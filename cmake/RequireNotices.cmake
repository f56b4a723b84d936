# CPack runs this file. A local install may lack a licence notice, but a package that is passed on
# to others must have them all.
if(CPACK_LAYERLINT_ABSENT_NOTICES)
  list(JOIN CPACK_LAYERLINT_ABSENT_NOTICES ", " absent)
  message(FATAL_ERROR "A package must carry the licence notices of what is linked in, and these "
                      "were absent when the build was configured: ${absent}")
endif()
