aicsim_add_test(gemm_test LIBRARIES aicsim_builtin SOURCES
  check_test.cpp numerics_test.cpp planning_test.cpp timing_test.cpp traffic_test.cpp)
foreach(arch 2201 3510)
  aicsim_add_test(gemm_tile_${arch}_test ARCH ${arch} CORE cube SOURCES tile_test.cpp)
endforeach()
