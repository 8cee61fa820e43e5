// A tile in UB is either whole on both vector cores, or split in halves along one axis. What is
// computed from a split tile is split too, and whole tiles are cut where they meet one.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "kernels/asctile/passes.h"

namespace aicsim::asctile {
namespace {

using Axis = std::optional<int>;

int64_t ElementsBefore(const Shape& shape, int axis) {
  return std::reduce(shape.begin(), shape.begin() + axis, int64_t{1}, std::multiplies());
}

Distribution Along(int axis) { return axis == 0 ? Distribution::kRows : Distribution::kColumns; }

class Splitter {
 public:
  explicit Splitter(Program& program) : program_(program) {}

  void Run() {
    for (size_t known = SIZE_MAX; std::exchange(known, axes_.size()) != axes_.size();) {
      ForEachNode(program_.body(), [&](Node& node) {
        Node& value = node.op == Op::kAssign ? *node.in[0] : node;
        if (const Axis axis = AxisOfResult(node); axis && value.location == Memory::kUb)
          axes_[value.id] = *axis;
      });
    }
    ForEachNode(program_.body(), [&](Node& node) { CutInputs(node); });
    for (const auto& [id, axis] : axes_) Distribute(program_.at(id), axis);
    for (const auto& [id, axis] : axes_) program_.at(id).shape[axis] /= 2;
    for (const auto& [key, half] : halves_) half->shape[key.second] /= 2;
    InsertAdded(program_.body());
  }

 private:
  Axis AxisOf(const Node& tile) const {
    const auto known = axes_.find(tile.id);
    return known == axes_.end() ? Axis() : known->second;
  }

  Axis AxisOfInputs(const Node& node) const {
    Axis axis;
    for (const Node* input : node.in) {
      const Axis own = AxisOf(*input);
      if (own && axis && own != axis) Refuse(node, "cv_strategy: the tiles are split differently");
      if (own) axis = own;
    }
    return axis;
  }

  Axis AxisOfResult(const Node& node) const {
    if (node.is_handoff() && node.location == Memory::kUb) return node.strategy;
    if (node.op == Op::kLoad && node.strategy && node.shape.size() == 2)
      return CanHalve(node, *node.strategy) ? node.strategy : Axis();
    const Axis axis = AxisOfInputs(node);
    if (!axis) return axis;
    switch (node.op) {
      case Op::kReshape:
        for (int own = std::ssize(node.shape) - 1; own >= 0; --own) {
          if (ElementsBefore(node.shape, own) == ElementsBefore(node.in[0]->shape, *axis) &&
              node.shape[own] % 2 == 0)
            return own;
        }
        break;
      case Op::kTranspose:
        return std::ranges::find(node.axes, *axis) - node.axes.begin();
      case Op::kReduce:
        if (node.number != *axis) return axis;
        break;
      case Op::kSoftmax:
      case Op::kNormalize:
        if (*axis == 0 && node.shape.size() == 2 && !node.has_effect()) return axis;
        break;
      case Op::kCopy:
        if (node.shape == node.in[0]->shape) return axis;
        break;
      case Op::kExtract:
      case Op::kConcat:
      case Op::kGather:
      case Op::kScatter:
        break;
      default:
        return axis;
    }
    Refuse(node, "cv_strategy: this operation needs both halves of a tile that is split");
  }

  static bool CanHalve(const Node& tile, int axis) {
    if (axis >= std::ssize(tile.shape) || tile.shape[axis] % 2 != 0) return false;
    const bool cuts_rows = axis > 0 && axis + 1 == std::ssize(tile.shape);
    return !cuts_rows || Bytes(tile.type, tile.shape[axis] / 2) % isa::kBlockBytes == 0;
  }

  void CutInputs(Node& node) {
    Axis axis = AxisOfInputs(node);
    // Both cores would store a whole tile to the same place.
    if (!axis && node.op == Op::kStore && node.in[1]->location == Memory::kUb && node.strategy)
      axis = std::min<int>(*node.strategy, std::ssize(node.in[1]->shape) - 1);
    if (!axis && node.is_handoff() && node.location == Memory::kL1) axis = node.strategy;
    if (!axis) return;
    for (Node*& input : node.in) {
      if (input->is_tile() && !AxisOf(*input)) input = Half(*input, *axis, node);
      if (node.op == Op::kNormalize) break;  // Its gamma serves every row.
    }
    if (node.op == Op::kStore) Shift(node, *axis, node.in[1], before_[node.id]);
    if (node.is_handoff()) node.distribution = Along(*axis);
  }

  // It stands right after the whole tile, which is dropped later if nothing else uses it.
  Node* Half(Node& whole, int axis, const Node& user) {
    Node*& half = halves_[{whole.id, axis}];
    if (half != nullptr) return half;
    const auto on_masks = [](const Node& node) { return node.op == Op::kElementwise && node.flag; };
    if (whole.op == Op::kCompare || on_masks(whole) || on_masks(user) ||
        (user.op == Op::kSelect && user.in[0] == &whole))
      Refuse(user, "cv_strategy: a mask cannot be cut in halves; compare tiles that are split");
    if (!CanHalve(whole, axis))
      Refuse(user, "cv_strategy: a tile here cannot be cut in halves of whole 32-byte blocks");
    Block& added = after_[whole.id];
    if (whole.op == Op::kFull || whole.op == Op::kLoad) {
      half = program_.Add(whole);
    } else {
      half = program_.Add({.op = Op::kCopy,
                           .type = whole.type,
                           .shape = whole.shape,
                           .location = Memory::kUb,
                           .in = {&whole},
                           .site = user.site});
      half->offsets.assign(whole.shape.size(), added.emplace_back(program_.AddConstant(0, user)));
    }
    if (half->op != Op::kFull) Shift(*half, axis, half, added);
    return added.emplace_back(half);
  }

  void Distribute(Node& node, int axis) {
    if (node.op == Op::kLoad) Shift(node, axis, &node, before_[node.id]);
    if (!node.is_handoff()) return;
    if (node.shape[axis] % (axis == 0 ? 2 : 32) != 0)
      Refuse(node, "cv_strategy: SplitByM needs an even M, and SplitByN a multiple of 32 for N");
    node.distribution = Along(axis);
  }

  // Moves the node on to this core's half of `tile`, which still has its whole shape.
  void Shift(Node& node, int axis, const Node* tile, Block& added) {
    const auto compute = [&](Function function, Node* a, Node* b) {
      return added.emplace_back(
          program_.Add({.op = Op::kScalar, .in = {a, b}, .function = function, .site = node.site}));
    };
    Node* core = added.emplace_back(program_.Add({.op = Op::kSubBlockIndex, .site = node.site}));
    Node* size = added.emplace_back(program_.AddConstant(tile->shape[axis] / 2, node));
    Node* start = compute(Function::kMul, core, size);
    Node*& offset = node.offsets.end()[axis - std::ssize(tile->shape)];
    offset = compute(Function::kAdd, offset, start);
    if (!node.limits.empty()) node.limits[axis] = compute(Function::kSub, node.limits[axis], start);
  }

  void InsertAdded(Block& block) {
    for (Node* node : std::exchange(block, {})) {
      std::ranges::copy(before_[node->id], std::back_inserter(block));
      block.push_back(node);
      std::ranges::copy(after_[node->id], std::back_inserter(block));
      InsertAdded(node->body);
      InsertAdded(node->otherwise);
    }
  }

  Program& program_;
  std::map<size_t, int> axes_;
  std::map<std::pair<size_t, int>, Node*> halves_;
  std::map<size_t, Block> before_;
  std::map<size_t, Block> after_;
};

}  // namespace

void SplitAmongVectorCores(Program& program) { Splitter(program).Run(); }

}  // namespace aicsim::asctile
