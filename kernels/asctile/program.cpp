#include "kernels/asctile/program.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <tuple>

#include "isa/transfer/path.h"
#include "sim/io/user_text.h"

namespace aicsim::asctile {

int64_t Node::count() const {
  return std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

bool Node::is_view() const {
  const bool folds = op == Op::kTranspose || op == Op::kCast || op == Op::kElementwise;
  return op == Op::kReshape || (folds && location != Memory::kUb);
}

bool Node::owns_buffer() const {
  return is_tile() && !is_view() && op != Op::kVariable && op != Op::kRead;
}

bool Node::is_handoff() const {
  return op == Op::kCopy && Owner(*location) != Owner(*in[0]->location);
}

bool Node::has_effect() const {
  using enum Op;
  return op == kStore || op == kStoreScalar || op == kScatter || op == kMatmul || op == kSyncAll ||
         op == kPrint || op == kAssert || (op == kNormalize && in.size() > 3);
}

std::optional<isa::Pipe> Node::pipe() const {
  using isa::Pipe;
  if (is_view()) return {};
  switch (op) {
    case Op::kLoad:
    case Op::kGather:
      return Pipe::kMte2;
    case Op::kStore:
    case Op::kScatter:
      return in[1]->location == Memory::kL0c ? Pipe::kFixpipe : Pipe::kMte3;
    case Op::kCopy:
      return isa::PipeOf(kTilePaths, *in[0]->location, *location);
    case Op::kAccumulator:
    case Op::kMatmul:
      return Pipe::kCube;
    case Op::kExtract:
    case Op::kPrint:
      return Pipe::kScalar;
    default:
      return op == Op::kEmpty || ComputesInUb(op) ? std::optional(Pipe::kVector) : std::nullopt;
  }
}

Node* Program::Add(Node node) {
  if (nodes_.size() == kMostNodes)
    Refuse(node, fmt::format("the kernel has more than {} operations", kMostNodes));
  node.id = nodes_.size();
  return &nodes_.emplace_back(std::move(node));
}

Node* Program::AddConstant(int64_t value, const Node& near) {
  return Add({.constant = Scalar::Integer(ElementType::kI32, value), .site = near.site});
}

Op OpNamed(const std::string& name) {
  static const std::vector<std::string> names = sim::Split(
      "constant argument block_index block_count sub_block_index sub_block_count scalar global "
      "load_scalar store_scalar extract variable read assign for while leave_unless if sync_all "
      "print assert load store gather scatter copy bind_scale accumulator matmul empty full "
      "elementwise compare select cast reduce broadcast transpose reshape concat softmax normalize",
      " ");
  return static_cast<Op>(sim::FindName("operation", name, names));
}

Function FunctionNamed(const std::string& name) {
  static const std::vector<std::string> names = sim::Split(
      "none add sub mul div mod pow maximum minimum bitwise_and bitwise_or bitwise_xor left_shift "
      "right_shift less greater equal less_equal greater_equal not_equal negative abs bitwise_not "
      "relu exp exp2 log log2 sqrt rsqrt erf sin cos tan sinh cosh tanh floor ceil convert",
      " ");
  return static_cast<Function>(sim::FindName("function", name, names));
}

const AicsimSourceLine* InternLine(const std::string& file, const std::string& function,
                                   uint32_t line, uint32_t column, const AicsimSourceLine* caller) {
  using Key = std::tuple<uint32_t, uint32_t, const AicsimSourceLine*, std::string, std::string>;
  static auto* lines = new std::map<Key, AicsimSourceLine>;
  auto& [key, value] = *lines->try_emplace({line, column, caller, file, function}).first;
  value = {std::get<3>(key).c_str(), std::get<4>(key).c_str(), line, column, caller};
  return &value;
}

std::string PlaceOf(const Node& node) {
  return fmt::format("{}:{}", node.site->file, node.site->line);
}

void Refuse(const Node& node, const std::string& message) {
  throw InputError(PlaceOf(node) + ": " + message);
}

}  // namespace aicsim::asctile
