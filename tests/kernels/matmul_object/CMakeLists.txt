aicsim_add_test(matmul_object_test ARCH 2201 CORE cube LIBRARIES Eigen3::Eigen SOURCES
  ../cube/matrix.cpp problem.cpp api_test.cpp batch_test.cpp mix_test.cpp narrow_test.cpp
  products_test.cpp refusals_test.cpp schedules_test.cpp tiling_test.cpp)
