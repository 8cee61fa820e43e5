find_package(benchmark REQUIRED)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET openblas)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(aicsim_bench ${bench_sources})
target_link_libraries(aicsim_bench PRIVATE aicsim_builtin benchmark::benchmark PkgConfig::OpenBLAS
                      fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(aicsim_bench aicsim_python)
set_source_files_properties(vector_op_cases.cpp PROPERTIES
                            COMPILE_DEFINITIONS "__NPU_ARCH__=2201;__DAV_VEC__")
set_source_files_properties(matmul_cases.cpp python_cases.cpp vector_cases.cpp PROPERTIES
                            COMPILE_DEFINITIONS AICSIM_BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
