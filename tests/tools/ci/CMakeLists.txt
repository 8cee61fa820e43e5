aicsim_add_pytest(ci_test)
set_property(TEST ci_test APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
