// An operator's compiled host code: its definition, inference and tiling. Everything here throws
// InputError, with what the code logged as errors; also where it crashes.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernels/operator/call.h"

namespace aicsim::models {
struct Platform;
}

namespace aicsim::op {

// A class that BEGIN_TILING_DATA_DEF declares, as the kernel sees it.
struct TilingStruct {
  struct Field {
    std::string name;
    std::string type;                       // As the source spells it.
    size_t offset = 0;                      // In bytes.
    size_t bytes = 0;                       // Of the whole field.
    size_t count = 0;                       // Of an array's elements; 0 for any other field.
    std::vector<TilingStruct> nested = {};  // One, where the type is such a class.
  };

  std::string name;
  size_t bytes = 0;
  std::vector<Field> fields = {};
};

class HostCode {
 public:
  // Loads the shared library for good. Functions that it lacks matter only if they are called.
  explicit HostCode(const std::filesystem::path& library);
  ~HostCode();

  std::vector<std::string> operators() const;
  Definition Define(const std::string& type, const models::Platform& platform) const;

  // Both leave alone what the call's outputs already have, and what the operator does not infer.
  void InferTypes(const Definition& definition, Call& call) const;
  void InferShapes(const Definition& definition, Call& call) const;

  Tiling Tile(const Definition& definition, const Call& call,
              const models::Platform& platform) const;

  // Every class that REGISTER_TILING_DATA_CLASS names, and the one that holds for this key.
  std::vector<TilingStruct> TilingStructs() const;
  std::optional<TilingStruct> TilingStructOf(const std::string& type, uint64_t key) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aicsim::op
