aicsim_add_test(chip_test LIBRARIES aicsim_systemc)
target_compile_definitions(chip_test PRIVATE AICSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
