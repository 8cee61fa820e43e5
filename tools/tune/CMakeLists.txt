add_library(aicsim_tune STATIC lower_bound.cpp report.cpp search.cpp space.cpp winners.cpp)
target_link_libraries(aicsim_tune PUBLIC aicsim_builtin aicsim_sweep PRIVATE fmt::fmt)
