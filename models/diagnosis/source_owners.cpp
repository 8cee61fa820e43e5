#include "models/diagnosis/source_owners.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace aicsim::models {
namespace {

using Folders = std::span<const std::string_view>;

constexpr std::string_view kOperatorKernels = "op_kernel";

std::vector<std::string_view> FoldersOf(std::string_view file) {
  std::vector<std::string_view> folders;
  for (size_t end = file.find('/'); end != std::string_view::npos; end = file.find('/')) {
    folders.push_back(file.substr(0, end));
    file.remove_prefix(end + 1);
  }
  return folders;
}

bool IsCommon(std::string_view folder) { return folder == "common" || folder.ends_with("_common"); }

bool IsIncludeRoot(std::string_view folder) {
  return folder == "include" || folder == "inc" || folder.ends_with("_inc");
}

bool HoldsThirdParties(std::string_view folder) {
  constexpr std::array<std::string_view, 6> kNames = {"third_party", "thirdparty", "3rdparty",
                                                      "external",    "extern",     "_deps"};
  return std::ranges::count(kNames, folder) != 0;
}

// As "include/catlass/": a library keeps its headers under its own name.
bool HasLibraryHeaders(Folders folders) {
  return !folders.empty() && std::ranges::any_of(folders.first(folders.size() - 1), IsIncludeRoot);
}

bool IsSourceFile(std::string_view file) {
  return std::ranges::any_of(std::array{".asc", ".cce", ".cpp", ".cc", ".cxx"},
                             [&](const char* suffix) { return file.ends_with(suffix); });
}

// A generated wrapper includes the user's source file, and a library's own entry function calls
// the user's headers. So the outermost frame is not always the user's.
const SourceLine* UsersEntry(const std::vector<SourceLine>& stack) {
  const auto source = std::ranges::find_if(stack, IsSourceFile, &SourceLine::file);
  if (source != stack.end()) return &*source;
  const auto header = std::find_if(stack.rbegin(), stack.rend(), [](const SourceLine& at) {
    return !HasLibraryHeaders(FoldersOf(at.file));
  });
  return header == stack.rend() ? nullptr : &*header;
}

Owner OwnerOf(Folders folders, Folders home) {
  const auto [parted, rest_of_home] = std::ranges::mismatch(folders, home);
  const bool is_below_home = rest_of_home == home.end();
  Folders below(parted, folders.end());
  // The user's own include folder is not a library's.
  if (is_below_home && !below.empty() && IsIncludeRoot(below.front())) below = below.subspan(1);

  if (std::ranges::any_of(below, HoldsThirdParties)) return Owner::kLibrary;
  if (!below.empty() && IsCommon(below.front())) return Owner::kProject;
  if (HasLibraryHeaders(below)) return Owner::kLibrary;
  if (std::ranges::any_of(below, IsCommon)) return Owner::kProject;
  const bool is_operator = std::ranges::count(below, kOperatorKernels) != 0;
  return is_below_home || is_operator ? Owner::kUser : Owner::kProject;
}

}  // namespace

std::vector<Owner> OwnersOf(const std::vector<SourceLine>& stack) {
  std::vector<Owner> owners(stack.size(), Owner::kLibrary);
  const SourceLine* entry = UsersEntry(stack);
  if (entry == nullptr) return owners;
  std::vector<std::string_view> home = FoldersOf(entry->file);
  const auto kernels = std::ranges::find(home, kOperatorKernels);
  if (kernels != home.end()) home.erase(kernels + 1, home.end());
  std::ranges::transform(stack, owners.begin(),
                         [&](const SourceLine& at) { return OwnerOf(FoldersOf(at.file), home); });
  return owners;
}

}  // namespace aicsim::models
