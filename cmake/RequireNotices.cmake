# Run by CPack. An install for oneself may lack a notice; a package for others may not.
if(CPACK_LAYERLINT_ABSENT_NOTICES)
  list(JOIN CPACK_LAYERLINT_ABSENT_NOTICES ", " absent)
  message(FATAL_ERROR "A package must carry the licence notices of what is linked in, and these "
                      "were absent when the build was configured: ${absent}")
endif()
