aicsim_add_test(cube_api_test ARCH 2201 CORE cube LIBRARIES Eigen3::Eigen
                SOURCES matrix.cpp load_test.cpp mmad_test.cpp fixpipe_test.cpp)
