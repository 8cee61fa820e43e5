// The source that makes an operator's kernel function a kernel for one combination and one key.
#pragma once

#include "kernels/operator/host_code.h"
#include "kernels/operator/package/layout.h"

namespace aicsim::op {

struct KernelEntry {
  std::filesystem::path file;
  std::string function;
  std::string scope;  // The function's namespace, if it has one.
};

// `declared_file` is the one that the build files name, if they do. Throws InputError.
KernelEntry FindKernel(const Layout& layout, const Definition& definition,
                       const std::string& declared_file, isa::Arch arch);

// Declares the host's tiling structures. GET_TILING_DATA reads the `usual` one.
std::string TilingHeader(const HostCode& host, const std::optional<TilingStruct>& usual);

std::string KernelSource(const KernelEntry& entry, const HostCode& host,
                         const Definition& definition, size_t combination, uint64_t key);

}  // namespace aicsim::op
