#include "kernels/operator/host/host_library.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <mutex>
#include <span>

#include "isa/errors.h"
#include "kernels/operator/host/guarded_call.h"
#include "kernels/operator/package/symbols.h"

namespace aicsim::op {
namespace {

thread_local bool is_loading = false;

std::string LoaderError() {
  const std::string error = dlerror();
  constexpr std::string_view kMissing = "undefined symbol: ";
  const size_t place = error.find(kMissing);
  if (place == std::string::npos) return error;
  return fmt::format("neither its files nor aicsim define {}",
                     Demangled(error.c_str() + place + kMissing.size()));
}

// The loader would end the process at the first call of a function that it cannot find.
void TrapMissingFunctions(void* handle) {
  const link_map* library = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, &library);
  const auto entry = [&](int64_t tag) -> uintptr_t {
    for (const Elf64_Dyn* row = library->l_ld; row->d_tag != DT_NULL; ++row) {
      if (row->d_tag == tag) return row->d_un.d_ptr;
    }
    return 0;
  };
  const auto* names = reinterpret_cast<const char*>(entry(DT_STRTAB));
  const auto* symbols = reinterpret_cast<const Elf64_Sym*>(entry(DT_SYMTAB));
  const std::span calls(reinterpret_cast<const Elf64_Rela*>(entry(DT_JMPREL)),
                        entry(DT_PLTRELSZ) / sizeof(Elf64_Rela));
  for (const Elf64_Rela& call : calls) {
    const Elf64_Sym& symbol = symbols[ELF64_R_SYM(call.r_info)];
    if (symbol.st_shndx != SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) != STB_GLOBAL) continue;
    const char* name = names + symbol.st_name;
    if (dlsym(handle, name) != nullptr || dlsym(RTLD_DEFAULT, name) != nullptr) continue;
    *reinterpret_cast<const void**>(library->l_addr + call.r_offset) = TrapFor(Demangled(name));
  }
}

}  // namespace

bool IsLoadingHostLibrary() { return is_loading; }

const Registry& LoadHostLibrary(const std::filesystem::path& library) {
  static std::mutex lock;
  static std::map<void*, Registry> loaded;
  // A library that crashed is half made, and the loader would hand it out as it is.
  static std::map<std::filesystem::path, std::string> crashed;
  const std::lock_guard guard(lock);

  const std::filesystem::path path = std::filesystem::absolute(library);
  if (crashed.contains(path)) throw InputError(crashed[path]);
  Registry registry;
  void* handle = nullptr;
  try {
    const Registry::Receiver receiver(registry);
    is_loading = true;
    CallGuarded("the host code's initialisation", [&] {
      handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
      return ge::GRAPH_SUCCESS;
    });
    is_loading = false;
  } catch (const InputError& error) {
    is_loading = false;
    crashed[path] = error.what();
    throw;
  }
  if (handle == nullptr)
    throw InputError(fmt::format("cannot load the host code: {}", LoaderError()));
  const auto [place, is_new] = loaded.try_emplace(handle, std::move(registry));
  if (is_new) TrapMissingFunctions(handle);
  return place->second;
}

}  // namespace aicsim::op
