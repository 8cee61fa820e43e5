file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_command\\.cpp$")
add_library(aicsim_sweep STATIC ${sources})
target_link_libraries(aicsim_sweep PUBLIC aicsim_builtin aicsim_operators aicsim_programs
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
