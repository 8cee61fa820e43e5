# A program for each file: intrinsics_vector_test from vector_test.cpp. The driver compiles a
# *_test.asc, which may have kernels and launches; the host's compiler a *_test.cpp, for the cube
# core if its name begins with cube, fixpipe or transfer.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.asc)
foreach(source ${sources})
  cmake_path(GET source STEM stem)
  set(name intrinsics_${stem})
  if(source MATCHES "asc$")
    aicsim_add_executable(${name} SOURCES ${source})
    target_link_libraries(${name} PRIVATE aicsim_test_support GTest::gmock)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  else()
    set(core vector)
    if(stem MATCHES "^(cube|fixpipe|transfer)")
      set(core cube)
    endif()
    aicsim_add_test(${name} SOURCES ${source} ARCH 2201 CORE ${core}
                    LIBRARIES aicsim_ub_bench aicsim_test_matrix GTest::gmock)
  endif()
endforeach()
