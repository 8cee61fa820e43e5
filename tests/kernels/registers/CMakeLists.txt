# A program for each file: registers_ub_access_test from ub_access_test.cpp. The driver compiles a
# *_test.asc, which may have kernels and launches, and the host's compiler a *_test.cpp.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.asc)
foreach(source ${sources})
  cmake_path(GET source STEM stem)
  set(name registers_${stem})
  if(source MATCHES "asc$")
    aicsim_add_executable(${name} SOURCES ${source} ARCHS 3510)
    target_link_libraries(${name} PRIVATE aicsim_ub_bench GTest::gmock)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  else()
    aicsim_add_test(${name} SOURCES ${source} ARCH 3510 CORE vector
                    LIBRARIES aicsim_ub_bench GTest::gmock)
  endif()
endforeach()
aicsim_add_pytest(registers_page_test)
