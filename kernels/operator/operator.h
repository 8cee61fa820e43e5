// An operator package, run from its folder. Everything here throws InputError, with the operator's
// own message where it has one.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernels/operator/call.h"
#include "models/kernel.h"

namespace aicsim::models {
struct Platform;
}

namespace aicsim::op {

// Whether it has op_host and op_kernel.
bool IsOperatorFolder(const std::filesystem::path& folder);
// The nearest such folder that holds `path`, without links.
std::optional<std::filesystem::path> OperatorAbove(const std::filesystem::path& path);

struct TilingField {
  std::string name;  // Such as "matmul.baseM".
  std::string value;
};

// A call that is tiled and compiled.
struct Plan {
  Tiling tiling;
  std::vector<TilingField> fields = {};
  size_t combination = 0;  // Of the definition's types.
};

class Operator {
 public:
  // Compiles and loads the host code. `name` picks one where the folder defines several.
  // `flags` are the user's -I and -D, for the host code and the kernel.
  Operator(const std::filesystem::path& folder, const std::string& name,
           const models::Platform& platform, const std::vector<std::string>& flags = {});
  ~Operator();

  const Definition& definition() const;

  // Checks the inputs against the definition, and gives each output the type and the shape that it
  // lacks. A list of outputs that is empty gets its length too.
  void Infer(Call& call) const;
  // The first steps of Prepare: whether the definition allows the call, and its tiling.
  void Check(const Call& call) const;
  Tiling Tile(const Call& call) const;
  // Runs the tiling, and compiles the kernel for the call's types and the tiling's key.
  Plan Prepare(const Call& call);
  // Queues the launch on the current device. `workspace` has the tiling's workspace_bytes. Returns
  // the call's outputs; where the kernel reports their shapes, with those, and so after it has run.
  std::vector<Tensors> Launch(const Plan& plan, const Call& call, void* workspace,
                              const void* stream = nullptr);

  // Declares the tiling structures of the host code, for a kernel that serves every key.
  std::string TilingHeader() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aicsim::op
