if(TARGET aicsim_python)
  aicsim_add_pytest(python_test)
  set_property(TEST python_test APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
