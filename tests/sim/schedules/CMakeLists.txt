# The model runs every program many times, so it is optimised.
add_library(loose_chip OBJECT loose_chip.cpp)
target_link_libraries(loose_chip PUBLIC aicsim)

aicsim_add_test(schedules_test SOURCES schedules_test.cpp random_job.cpp LIBRARIES loose_chip)
aicsim_add_kernels(schedules_test SOURCES run_script.asc OPTIONS --cce-auto-sync=off)
