# cmake -DROOT=<tree> -DOUTPUT=<file.cpp> -P header_digests.cmake
# Writes kHeaderDigests of interface.h. tools/driver/interface.cpp writes lines of the same form.
file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/isa/*.h ${ROOT}/models/*.h ${ROOT}/sim/*.h
     ${ROOT}/kernels/*.h)
set(lines)
foreach(header IN LISTS headers)
  file(SHA1 ${ROOT}/${header} digest)
  string(APPEND lines "    \"${digest} ${header}\\n\"\n")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"sim/program/interface.h\"\n\nconst char* const aicsim::program::kHeaderDigests =\n${lines};\n")
