#include "kernels/operator/package/opbase.h"

#include <algorithm>

#include "kernels/operator/operator.h"
#include "kernels/operator/package/generated_files.h"
#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHeaders = "pkg_inc/op_common/atvoss";
// A library that has this is built with opbase.
constexpr const char* kRecipe = "cmake/third_party/opbase.cmake";

bool HasAtvoss(isa::Arch arch) { return !isa::Target{arch}.has().vector.memory_based(); }

// The folders of -I, and then where the vendor's build and its users put it.
std::optional<fs::path> Checkout(const Layout& layout, isa::Arch arch) {
  if (!HasAtvoss(arch)) return std::nullopt;
  Paths places;
  for (const std::string& flag : layout.user_flags()) {
    if (flag.starts_with("-I")) places.emplace_back(flag.substr(2));
  }
  if (const fs::path& root = layout.root(); !root.empty()) {
    places.insert(places.end(), {root / "third_party/opbase", root.parent_path() / "opbase",
                                 root.parent_path().parent_path() / "ops-base"});
  }
  for (const fs::path& place : places) {
    std::error_code unreadable;
    if (fs::is_directory(place / kHeaders, unreadable)) return place;
  }
  return std::nullopt;
}

bool UsesAtvoss(const fs::path& folder) {
  return std::ranges::any_of(EntriesOf(folder), [](const fs::directory_entry& entry) {
    if (entry.is_directory()) return !entry.is_symlink() && UsesAtvoss(entry.path());
    return CodeOf(entry.path()).find("atvoss/") != std::string::npos;
  });
}

// The vendor's build searches opbase first, and so hides a library's own header of this name.
fs::path FolderThatComesFirst() {
  const std::string header = "op_host/infershape_reduce_util.h";
  const fs::path folder = CachePlace("opbase", header);
  if (!fs::exists(folder / header)) {
    std::error_code reported_by_the_write;
    fs::create_directories((folder / header).parent_path(), reported_by_the_write);
    sim::WriteFileAtomically(folder / header, "#include \"op_common/" + header + "\"\n");
  }
  return folder;
}

}  // namespace

Strings OpbaseIncludeFlags(const Layout& layout, isa::Arch arch) {
  Strings flags;
  std::error_code unreadable;
  if (!layout.root().empty() && fs::exists(layout.root() / kRecipe, unreadable))
    flags.push_back("-I" + FolderThatComesFirst().string());
  if (const auto checkout = Checkout(layout, arch)) {
    const fs::path common = (*checkout / kHeaders).parent_path();
    // Its other headers count only where aicsim has no stand-in.
    flags.insert(flags.end(), {"-I" + common.string(), "-I" + common.parent_path().string(),
                               "-idirafter" + (*checkout / "include/op_common").string()});
  }
  return flags;
}

Paths AtvossSources(const Layout& layout, isa::Arch arch) {
  const auto checkout = Checkout(layout, arch);
  return checkout ? SourcesIn(*checkout / "src/op_common/atvoss") : Paths{};
}

void RequireAtvossIfUsed(const Layout& layout, isa::Arch arch) {
  if (!HasAtvoss(arch) || Checkout(layout, arch)) return;
  if (!UsesAtvoss(layout.folder() / "op_kernel") && !UsesAtvoss(layout.folder() / "op_host"))
    return;
  throw InputError(layout.folder().filename().string() +
                   " includes atvoss, which is part of opbase. Clone "
                   "https://gitcode.com/cann/opbase beside the operator's repository, or name a "
                   "checkout with -I");
}

}  // namespace aicsim::op
