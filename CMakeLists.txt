cmake_minimum_required(VERSION 3.25)

# Kernels need clang 19 anyway, and it builds the simulator faster than g++ does.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-19)
endif()
project(aicsim VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(AICSIM_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
# The build folder has the shape of an installed prefix, so both find their parts the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/aicsim ${PROJECT_BINARY_DIR}/include/aicsim)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/share/aicsim/configs SYMBOLIC)
foreach(folder isa models sim kernels)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/include/aicsim/${folder} SYMBOLIC)
endforeach()

# No contraction: the same source must round the same way on every host CPU.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off
                    -fno-strict-aliasing -fno-semantic-interposition)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(Eigen3 REQUIRED NO_MODULE)

# libbacktrace comes with g++, in a folder that clang searches for libraries but not for headers.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libbacktrace.a
                OUTPUT_VARIABLE backtrace_library OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(REPLACE_FILENAME backtrace_library include OUTPUT_VARIABLE backtrace_headers)
set_source_files_properties(sim/runtime/host_sites.cpp PROPERTIES
                            COMPILE_OPTIONS -idirafter${backtrace_headers})

# Debian's SystemC was built as C++17, and checks at link time that its users say the same.
add_library(aicsim_systemc INTERFACE IMPORTED)
target_compile_definitions(aicsim_systemc INTERFACE SC_CPLUSPLUS=201703L)
target_link_libraries(aicsim_systemc INTERFACE PkgConfig::SystemC)

# libaicsim is all that a compiled kernel needs at run time.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS isa/*.cpp models/*.cpp sim/*.cpp kernels/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/kernels/builtin/")
# Compiled code is checked against these digests. Only this one file depends on every header.
file(GLOB_RECURSE library_headers CONFIGURE_DEPENDS isa/*.h models/*.h sim/*.h kernels/*.h)
set(digest_script ${PROJECT_SOURCE_DIR}/sim/program/header_digests.cmake)
set(header_digests ${PROJECT_BINARY_DIR}/header_digests.cpp)
add_custom_command(OUTPUT ${header_digests}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${header_digests} -P ${digest_script}
  DEPENDS ${digest_script} ${library_headers} VERBATIM)
add_library(aicsim SHARED ${library_sources} ${header_digests})
target_include_directories(aicsim PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/api/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sim/include>)
target_include_directories(aicsim SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
target_compile_definitions(aicsim PRIVATE AICSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(aicsim PRIVATE aicsim_systemc fmt::fmt spdlog::spdlog yaml-cpp
                      nlohmann_json::nlohmann_json hwy::hwy TBB::tbb backtrace
                      $<LINK_ONLY:Boost::context> ${CMAKE_DL_LIBS})
target_link_options(aicsim PRIVATE LINKER:-Bsymbolic-functions
                    LINKER:--exclude-libs,libboost_context.a)

foreach(part tools/driver kernels/builtin tools/operators tools/report tools/cli tools/python tools/packaging)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

if(AICSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
