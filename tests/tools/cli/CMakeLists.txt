aicsim_add_pytest(cli_test)
