// An asctile kernel as Python records it: a tree of operations on scalars and tiles.
// Each node is one value, which is set once each time that its block runs.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/cube/fractal.h"
#include "isa/errors.h"
#include "isa/target.h"
#include "isa/vector/functions.h"
#include "kernels/asctile/scalar.h"
#include "models/core/instrumentation.h"

namespace aicsim::asctile {

using isa::ElementType;
using isa::Memory;
using Shape = std::vector<int64_t>;

// Comments give `in`, and then the other fields that the operation reads.
enum class Op : uint8_t {
  kConstant,  // constant
  kArgument,  // number. An address is an i64.
  kBlockIndex,
  kBlockCount,
  kSubBlockIndex,
  kSubBlockCount,
  kScalar,       // (a, [b]) function
  kGlobal,       // (address, sizes...) flag: bypasses L2
  kLoadScalar,   // (global) offsets
  kStoreScalar,  // (global, value) offsets
  kExtract,      // (tile): its first element

  kVariable,     // What loops and branches hand on. It stands in no block.
  kRead,         // (variable)
  kAssign,       // (variable, value) flag: for the next iteration
  kFor,          // (start, stop, step) number: unroll factor; flag: gm_barrier. Also the index.
  kWhile,        // Runs until a kLeaveUnless in its body.
  kLeaveUnless,  // (condition)
  kIf,           // (condition)
  kSyncAll,
  kPrint,   // (values...) texts: before each value, and after the last
  kAssert,  // (condition) texts

  kLoad,         // (global, [pad value]) offsets, limits, axes: of a transpose after it
  kStore,        // (global, tile) the same, of one before it; function: of an atomic store
  kGather,       // (global, indices, pad value) offsets, limits: how many; flag: checks bounds
  kScatter,      // (global, indices, tile), and the same
  kCopy,         // (tile, [its MX scales]) offsets, distribution; limits: the scales' offsets
  kBindScale,    // (tile, scales). Placing makes it a kCopy.
  kAccumulator,  // ([bias])
  kMatmul,       // (accumulator, a, b) flag: hf32
  kEmpty,

  // Inputs of elementwise operations have the shape of the result.
  kFull,         // (value)
  kElementwise,  // (tile, [tile or scalar]) function; flag: on the bits of masks
  kCompare,      // (tile, tile or scalar) function. The result has a bit for each element.
  kSelect,       // (mask, tile, tile)
  kCast,         // (tile) rounding
  kReduce,       // (tile) function; number: the axis, which stays with size 1
  kBroadcast,    // (tile) of the same rank
  kTranspose,    // (tile) axes
  kReshape,      // (tile)
  kConcat,       // (tiles...)
  kSoftmax,      // (tile)
  kNormalize,    // (tile, epsilon, gamma, [beta, mean, deviation]), of which it fills the last two.
                 // flag: the deviation is a reciprocal, not a variance
};

// Gives a scalar or a global tensor from its inputs alone.
constexpr bool IsScalarExpression(Op op) {
  using enum Op;
  return isa::IsAnyOf(op, kConstant, kArgument, kBlockIndex, kBlockCount, kSubBlockIndex,
                      kSubBlockCount, kScalar, kGlobal);
}

constexpr bool RunsOnScalarUnit(Op op) {
  using enum Op;
  return IsScalarExpression(op) || isa::IsAnyOf(op, kLoadScalar, kStoreScalar, kExtract);
}

constexpr bool ComputesInUb(Op op) {
  using enum Op;
  return isa::IsAnyOf(op, kFull, kElementwise, kCompare, kSelect, kCast, kReduce, kBroadcast,
                      kTranspose, kReshape, kConcat, kSoftmax, kNormalize);
}

// What the sides of a tile in L1 are padded to. A transposing load moves squares of this size.
constexpr uint32_t SideUnit(ElementType type) {
  return isa::SquareOf(type).down * isa::kFractalRows;
}

// MX scales are [lines / 16, k / 64, 16, 2], and lie dense in L1.
inline Shape ScaleShape(int64_t lines, int64_t k) {
  return {CeilDiv(lines, isa::kFractalRows), k / isa::kTermsPerScaleFractal, isa::kFractalRows,
          isa::kScalesPerFractalLine};
}
inline bool IsScaleShape(const Shape& shape) {
  return shape.size() == 4 && shape[2] == isa::kFractalRows &&
         shape[3] == isa::kScalesPerFractalLine;
}

// The language offers these, where the chip has them.
inline constexpr isa::OptionalPaths kTilePaths = {.cube_vector = true};

// How a copy between the cube core and the vector cores shares a tile among the latter.
enum class Distribution : uint8_t { kNone, kRows, kColumns, kFirst, kSecond };

struct Node;
using Block = std::vector<Node*>;

struct Node {
  Op op = Op::kConstant;
  ElementType type = ElementType::kI32;
  Shape shape = {};                     // Empty unless the value is a tile.
  std::optional<Memory> location = {};  // Empty for Auto.
  std::vector<Node*> in = {};
  std::vector<Node*> offsets = {};
  std::vector<Node*> limits = {};  // real_shape.
  Function function = Function::kNone;
  Scalar constant = {};
  int64_t number = 0;
  bool flag = false;
  std::vector<int64_t> axes = {};
  std::vector<std::string> texts = {};
  std::optional<isa::vector::Rounding> rounding = {};
  Distribution distribution = Distribution::kNone;
  std::optional<int> strategy = {};  // The axis of the enclosing cv_strategy.
  const AicsimSourceLine* site = nullptr;
  Block body = {};
  Block otherwise = {};
  size_t id = 0;

  bool is_tile() const { return !shape.empty(); }
  bool is_loop() const { return op == Op::kFor || op == Op::kWhile; }
  int64_t count() const;
  // Another look at the bytes of in[0], at no cost. Locations must be known.
  bool is_view() const;
  bool owns_buffer() const;
  // A copy between the cube core and the vector cores.
  bool is_handoff() const;
  // Whether it changes anything but its own value.
  bool has_effect() const;
  // The pipe that does its work on tiles. Empty for what only passes them on.
  std::optional<isa::Pipe> pipe() const;
};

class Program {
 public:
  static constexpr size_t kMostNodes = 100'000;

  Program() = default;
  Program(const Program&) = delete;

  // The node stands in no block yet.
  Node* Add(Node node);
  Node* AddConstant(int64_t value, const Node& near);

  Block& body() { return body_; }
  const Block& body() const { return body_; }
  Node& at(size_t id) { return nodes_.at(id); }
  size_t size() const { return nodes_.size(); }

 private:
  std::deque<Node> nodes_;
  Block body_;
};

// Calls visit(Node*&) on every value that the node uses.
template <class AnyNode, class Visit>
void ForEachInput(AnyNode& node, Visit&& visit) {
  for (auto* list : {&node.in, &node.offsets, &node.limits}) {
    for (auto& input : *list) visit(input);
  }
}

// In program order, a loop or branch before what it holds.
template <class Visit>
void ForEachNode(const Block& block, Visit&& visit) {
  for (Node* node : block) {
    visit(*node);
    ForEachNode(node->body, visit);
    ForEachNode(node->otherwise, visit);
  }
}

// From the names that Python uses. They throw InputError.
Op OpNamed(const std::string& name);
Function FunctionNamed(const std::string& name);

// Lasts as long as the process, as the table of sites asks.
const AicsimSourceLine* InternLine(const std::string& file, const std::string& function,
                                   uint32_t line, uint32_t column, const AicsimSourceLine* caller);

// The tiles do not fit a memory.
class CapacityError : public InputError {
 public:
  using InputError::InputError;
};

// "file:line".
std::string PlaceOf(const Node& node);
// Throws InputError, naming the node's line.
[[noreturn]] void Refuse(const Node& node, const std::string& message);

}  // namespace aicsim::asctile
