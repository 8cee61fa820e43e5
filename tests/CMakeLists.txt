find_package(GTest REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(aicsim_test_support STATIC support/test_device.cpp)
target_link_libraries(aicsim_test_support PUBLIC aicsim fmt::fmt GTest::gtest_main)

# One GoogleTest program from the calling folder's *_test.cpp files, or from SOURCES.
# ARCH and CORE (cube or vector) let them include Ascend C headers without the driver.
function(aicsim_add_test name)
  cmake_parse_arguments(arg "" "ARCH;CORE" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *_test.cpp)
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE aicsim_test_support ${arg_LIBRARIES})
  # Tests spend their time in the library; unoptimised, they build several times faster.
  target_compile_options(${name} PRIVATE -O0)
  if(arg_ARCH)
    target_compile_definitions(${name} PRIVATE __NPU_ARCH__=${arg_ARCH}
      $<IF:$<STREQUAL:${arg_CORE},cube>,__DAV_CUBE__,__DAV_VEC__>)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# The calling folder's test_*.py files. Under tests/tools they get a fixture that runs the program.
function(aicsim_add_pytest name)
  find_program(AICSIM_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_test(NAME ${name} COMMAND ${AICSIM_SYSTEM_PYTHON} -B -m pytest -q -p no:cacheprovider
           --rootdir ${PROJECT_SOURCE_DIR} --confcutdir ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "AICSIM_PROGRAM=$<TARGET_FILE:aicsim_cli>;AICSIM_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/cache")
endfunction()

# Each folder with a CMakeLists.txt is a suite of its own.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE})
list(FILTER suites EXCLUDE REGEX "/(outside_project|operator_(layouts|programs)/library)/")
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
