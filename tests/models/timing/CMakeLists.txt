aicsim_add_test(timing_test LIBRARIES aicsim_systemc)
target_compile_definitions(timing_test PRIVATE AICSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
