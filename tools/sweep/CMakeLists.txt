add_library(aicsim_sweep STATIC plan.cpp plot.cpp point.cpp results.cpp table.cpp)
target_link_libraries(aicsim_sweep PUBLIC aicsim_builtin PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
