# The oracle compares every pair of accesses, so it is optimised.
add_library(naive_races OBJECT naive_races.cpp)
target_link_libraries(naive_races PUBLIC aicsim)

aicsim_add_test(checker_test SOURCES access_set_test.cpp long_runs_test.cpp random_programs_test.cpp
                                     race_hints_test.cpp segment_graph_test.cpp
                LIBRARIES naive_races)
aicsim_add_test(mutation_test SOURCES mutation_test.cpp LIBRARIES naive_races aicsim_builtin)
