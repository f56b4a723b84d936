add_test(NAME Neovim.ShowsFindingsHoversAndFixesInUnsavedText
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/neovim.sh" $<TARGET_FILE:layerlint>)
set_tests_properties(Neovim.ShowsFindingsHoversAndFixesInUnsavedText PROPERTIES
                     LABELS integration SKIP_RETURN_CODE 77 TIMEOUT 300)
