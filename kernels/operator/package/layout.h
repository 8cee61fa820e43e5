// Where an operator's parts are, by the conventions of the vendor's generator and of its operator
// libraries. docs/operators.md lists them.
#pragma once

#include "isa/target.h"
#include "kernels/operator/package/build_files.h"

namespace aicsim::op {

// Whether its name or its folder's marks a file as only for other architectures, as "arch35" does.
bool IsForOtherChips(const std::filesystem::path& relative, isa::Arch arch);

// The sources under a folder, less tests and the layers above an operator: plugins and aclnn.
Paths SourcesIn(const std::filesystem::path& folder);

// The types that a source gives to OP_ADD.
Strings TypesDefinedIn(std::string_view code);

class Layout {
 public:
  // Throws InputError unless the folder has op_host and op_kernel, and each flag is -I or -D.
  explicit Layout(const std::filesystem::path& folder, const Strings& user_flags = {});

  const std::filesystem::path& folder() const { return folder_; }
  // Empty for a project that is in no library.
  const std::filesystem::path& root() const { return root_; }
  // With absolute paths.
  const Strings& user_flags() const { return user_flags_; }
  // As far as the text tells.
  Strings Types() const;
  // Whether a hand-written aclnn layer launches the kernel itself.
  bool HasOwnLauncher() const;

  // Folders with op_host or op_kernel: those that this one needs, directly or not; all, nearest
  // first.
  const Paths& dependencies() const { return dependencies_; }
  const Paths& neighbours() const { return neighbours_; }
  // Folders of host sources that a library shares among its operators.
  Paths CommonHostFolders() const;

  // Those of the nearest repository whose folders are empty or missing.
  Paths AbsentSubmodules() const;

  // -I options. Those for kernels let "../other_operator/x.h" lead to its op_kernel/x.h.
  Strings HostIncludeFlags() const;
  Strings KernelIncludeFlags() const;

  KernelOptions OptionsOf(const std::string& type, const std::string& compute_unit) const;

 private:
  // Those of `names` that exist in each folder from the operator's parent up to the root.
  Paths Shared(std::initializer_list<const char*> names) const;
  void AddDependenciesOf(const std::filesystem::path& folder);
  std::filesystem::path StageKernels() const;

  std::filesystem::path folder_;
  std::filesystem::path root_;
  Strings user_flags_;
  Paths neighbours_;
  Paths dependencies_;
};

}  // namespace aicsim::op
