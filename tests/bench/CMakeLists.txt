# It is part of the default build, so that it always compiles. `./dev bench rules` runs it.
add_executable(rules_bench RulesBench.cpp)
target_link_libraries(rules_bench PRIVATE layerlint_core)
