#error "nothing needs this file"
