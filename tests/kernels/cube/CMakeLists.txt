add_library(aicsim_test_matrix STATIC matrix.cpp)
target_link_libraries(aicsim_test_matrix PUBLIC aicsim_test_support Eigen3::Eigen)
target_compile_options(aicsim_test_matrix PRIVATE -O0)

aicsim_add_test(cube_api_test ARCH 2201 CORE cube LIBRARIES aicsim_test_matrix)
