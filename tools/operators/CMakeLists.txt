file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(aicsim_operators STATIC ${sources})
target_link_libraries(aicsim_operators PUBLIC aicsim_builtin PRIVATE fmt::fmt)
