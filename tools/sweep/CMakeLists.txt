file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_command\\.cpp$")
add_library(aicsim_sweep STATIC ${sources})
target_link_libraries(aicsim_sweep PUBLIC aicsim_builtin aicsim_operators aicsim_programs
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

# It is loaded into any program that a point starts, so it needs nothing but the C library.
add_library(aicsim_file_hook MODULE file_hook/file_hook.cpp)
target_include_directories(aicsim_file_hook PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(aicsim_file_hook PRIVATE -U_FORTIFY_SOURCE -fno-exceptions -fno-sanitize=all)
target_link_options(aicsim_file_hook PRIVATE -fno-sanitize=all LINKER:--as-needed)
target_link_libraries(aicsim_file_hook PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(aicsim_sweep aicsim_file_hook)
