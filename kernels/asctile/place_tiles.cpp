// Uses ask for memories, against the flow of data. Then each tile gets one, along that flow.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "isa/transfer/path.h"
#include "kernels/asctile/passes.h"

namespace aicsim::asctile {
namespace {

using enum Memory;

bool FeedsCube(Memory memory) { return memory == kL0a || memory == kL0b || memory == kBt; }

// Where an operation needs its input. Empty where it takes the tile as it lies.
std::optional<Memory> Needed(const Node& user, size_t input) {
  switch (user.op) {
    case Op::kMatmul:
      return std::array{kL0c, kL0a, kL0b}[input];
    case Op::kAccumulator:
      return kBt;
    case Op::kRead:
    case Op::kAssign:
    case Op::kStore:
    case Op::kCopy:
    case Op::kBindScale:
    case Op::kTranspose:
      return std::nullopt;
    default:
      return kUb;
  }
}

bool FoldsIntoFixpipe(const Node& node) {
  if (node.op == Op::kElementwise) return node.function == Function::kRelu;
  using isa::vector::Rounding;
  const bool narrows = node.op == Op::kCast && node.in[0]->type == ElementType::kF32 &&
                       IsFloat(node.type) && !IsNarrowFloat(node.type);
  return narrows && IsNearestEven(node.rounding.value_or(Rounding::kRint));
}

class Placement {
 public:
  Placement(Program& program, isa::Arch arch)
      : program_(program), arch_(arch), wishes_(program.size()) {}

  void Run() {
    CollectWishes();
    ForEachNode(program_.body(), [&](const Node& node) {
      if (node.op == Op::kAssign) given_[node.in[0]].push_back(node.in[1]);
    });
    Place(program_.body());
  }

 private:
  using Wishes = uint16_t;  // One bit for each memory.
  using Routes = std::map<std::pair<size_t, Memory>, Node*>;

  static Wishes Bit(Memory memory) { return 1 << Index(memory); }
  bool OnlyCubeWants(const Node& node) const {
    return wishes_[node.id] != 0 && (wishes_[node.id] & Bit(kUb)) == 0;
  }
  // The memory that all uses agree on, or the one from which all can be served.
  Memory Wished(const Node& node) const {
    for (const Memory memory : {kL0a, kL0b, kBt}) {
      if (wishes_[node.id] == Bit(memory)) return memory;
    }
    return OnlyCubeWants(node) ? kL1 : kUb;
  }

  Wishes WishOf(const Node& user, size_t input) const {
    if (const std::optional<Memory> needed = Needed(user, input)) return Bit(*needed);
    if (user.op == Op::kStore) return Bit(kUb);
    if (user.op == Op::kAssign) return input == 1 ? wishes_[user.in[0]->id] : 0;
    if (user.op == Op::kCopy && user.location) return Bit(*user.location == kUb ? kUb : kL1);
    if (user.op == Op::kRead || user.op == Op::kBindScale) return wishes_[user.id];
    return OnlyCubeWants(user) ? Bit(kL1) : wishes_[user.id];
  }

  // Loops hand wishes round, so this repeats until they stand still.
  void CollectWishes() {
    std::vector<const Node*> nodes;
    ForEachNode(program_.body(), [&](const Node& node) { nodes.push_back(&node); });
    std::ranges::reverse(nodes);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Node* user : nodes) {
        for (size_t i = 0; i < user->in.size(); ++i) {
          Wishes& wishes = wishes_[user->in[i]->id];
          const Wishes wish = WishOf(*user, i);
          changed |= (wish & ~wishes) != 0;
          wishes |= wish;
        }
      }
    }
  }

  void Place(Block& block) {
    Block* const outer = std::exchange(block_, &block);
    Routes outer_routes = std::exchange(routes_, {});
    for (Node* node : std::exchange(block, {})) {
      Place(*node);
      block.push_back(node);
      Place(node->body);
      Place(node->otherwise);
    }
    block_ = outer;
    routes_ = std::move(outer_routes);
  }

  void Place(Node& node) {
    switch (node.op) {
      case Op::kLoad:
        return PlaceLoad(node);
      case Op::kCopy:
        return PlaceCopy(node);
      case Op::kBindScale:
        return PlaceScaled(node);
      case Op::kTranspose:
        return PlaceTranspose(node);
      case Op::kAssign:
        return PlaceAssign(node);
      case Op::kRead:
        node.location = node.in[0]->location;
        return;
      case Op::kStore:
        // Atomic stores are from UB.
        if (node.in[1]->location != kL0c || node.function != Function::kNone)
          node.in[1] = Route(node.in[1], kUb, node);
        return;
      case Op::kEmpty:
        node.location = node.location.value_or(kUb);
        return;
      default:
        break;
    }
    if (FoldsIntoFixpipe(node) && node.in[0]->location == kL0c) {
      node.location = kL0c;
      return;
    }
    for (size_t i = 0; i < node.in.size(); ++i) {
      if (node.in[i]->is_tile()) node.in[i] = Route(node.in[i], *Needed(node, i), node);
    }
    if (node.op == Op::kMatmul && node.in[0]->is_view())
      Refuse(node, "matmul_acc needs the accumulator itself, not a cast or relu of it");
    if (node.is_tile()) node.location = node.op == Op::kAccumulator ? kL0c : kUb;
  }

  void PlaceLoad(Node& load) {
    const bool pads = load.in.size() > 1;
    const Memory target = load.location.value_or(OnlyCubeWants(load) && !pads ? kL1 : kUb);
    if (target == kL0c) Refuse(load, "copy_in cannot load into L0C");
    if (target != kUb && pads) Refuse(load, "real_shape and pad_value are for loads into UB only");
    load.location = FeedsCube(target) ? kL1 : target;
    if (!FeedsCube(target)) return;
    Node* staged = Emit(load);
    load = {.op = Op::kCopy,
            .type = load.type,
            .shape = load.shape,
            .location = target,
            .in = {staged},
            .site = load.site,
            .id = load.id};
  }

  void PlaceCopy(Node& copy) {
    const Memory from = *copy.in[0]->location;
    const Memory to = copy.location.value_or(Wished(copy));
    const auto is_zero = [](const Node* offset) {
      return offset->op == Op::kConstant && offset->constant.integer == 0;
    };
    if (from == to && copy.shape == copy.in[0]->shape &&
        std::ranges::all_of(copy.offsets, is_zero)) {
      copy.op = Op::kReshape;  // The tile is there already.
    } else if (FeedsCube(to) && (from == kUb || from == kL0c)) {
      // The first hop takes the slice, and shares it among the vector cores.
      copy.location = kL1;
      RequirePath(copy, from, kL1);
      copy.in = {Emit(copy)};
      copy.offsets.clear();
      copy.distribution = Distribution::kNone;
    } else {
      RequirePath(copy, from, to);
    }
    copy.location = to;
    if (copy.distribution != Distribution::kNone && !copy.is_handoff())
      Refuse(copy, "distrib is for copies from L0C to UB and from UB to L1");
  }

  // The place of a tile's scales follows from its own, so one load from L1 brings both.
  void PlaceScaled(Node& bound) {
    const Memory given = *bound.in[0]->location;
    const Memory to = FeedsCube(given) ? given : Wished(bound);
    if (to != kL0a && to != kL0b)
      Refuse(bound, "bind_scale gives either the left or the right operand of matmuls");
    if (Owner(*bound.in[1]->location) != isa::CoreKind::kCube)
      Refuse(bound, "bind_scale takes scales from GM, not from UB");
    const auto load_of = [&](Node* tile) {
      tile = Route(tile, to, bound);
      while (tile->op == Op::kReshape && tile->shape == tile->in[0]->shape) tile = tile->in[0];
      if (tile->op != Op::kCopy || tile->in.size() != 1)
        Refuse(bound, "bind_scale takes tiles in L1, or those that copy or copy_in gave");
      return tile;
    };
    const Node* elements = load_of(bound.in[0]);
    const Node* scales = load_of(bound.in[1]);
    const int64_t k = bound.shape[to == kL0a ? 1 : 0];
    if (k % isa::kTermsPerScaleFractal != 0)
      Refuse(bound, fmt::format("bind_scale needs a tile whose K is a multiple of 64, not {}", k));
    const Shape needed = ScaleShape(bound.count() / k, k);
    if (scales->shape != needed) {
      Refuse(bound, fmt::format("this operand needs scales of shape [{}], not [{}]",
                                fmt::join(needed, ", "), fmt::join(scales->shape, ", ")));
    }
    bound.op = Op::kCopy;
    bound.location = to;
    bound.in = {elements->in[0], scales->in[0]};
    bound.offsets = elements->offsets;
    bound.limits = scales->offsets;
  }

  void PlaceTranspose(Node& transpose) {
    Node* source = transpose.in[0];
    if (source->op == Op::kCopy && source->in.size() > 1)
      Refuse(transpose, "transpose a tile before bind_scale, not after it");
    const Memory memory = *source->location;
    const bool swaps_matrix = transpose.shape.size() == 2;
    if (swaps_matrix && (memory == kL0a || memory == kL0b) && source->op == Op::kCopy) {
      // The load into L0 does it.
      transpose.in = {source->in[0]};
      transpose.shape = {source->in[0]->shape[1], source->in[0]->shape[0]};
      transpose.location = kL1;
      transpose.in = {Emit(transpose)};
      transpose.op = Op::kCopy;
      transpose.shape = {source->shape[1], source->shape[0]};
      transpose.offsets = {source->offsets.rbegin(), source->offsets.rend()};
    } else if (!swaps_matrix || memory != kL1) {
      if (Bits(source->type) == 4)
        Refuse(transpose, "an fp4 tile is transposed only from L1 to L0");
      transpose.in = {Route(source, kUb, transpose)};
    }
    transpose.location = transpose.op == Op::kCopy ? memory : transpose.in[0]->location;
  }

  void PlaceAssign(Node& assign) {
    Node& variable = *assign.in[0];
    if (!variable.is_tile()) return;
    if (!variable.location) variable.location = HomeOf(variable, *assign.in[1]->location);
    assign.in[1] = Route(assign.in[1], *variable.location, assign);
  }

  // A variable lives where its first value does, if its later values can be taken there.
  Memory HomeOf(const Node& variable, Memory first) const {
    std::set<const Node*> seen;
    if (first != kUb && (first != kL0c || HoldsOnlySums(variable, seen))) return first;
    return OnlyCubeWants(variable) ? kL1 : kUb;
  }

  bool HoldsOnlySums(const Node& value, std::set<const Node*>& seen) const {
    if (value.location) return value.location == kL0c;
    if (value.op == Op::kRead || FoldsIntoFixpipe(value)) return HoldsOnlySums(*value.in[0], seen);
    if (value.op != Op::kVariable) return false;
    return !seen.insert(&value).second ||
           std::ranges::all_of(given_.at(&value),
                               [&](const Node* given) { return HoldsOnlySums(*given, seen); });
  }

  Node* Route(Node* tile, Memory to, const Node& user) {
    const Memory from = *tile->location;
    if (from == to) return tile;
    if (FeedsCube(to) && (from == kUb || from == kL0c))
      return Route(Route(tile, kL1, user), to, user);
    RequirePath(user, from, to);
    Node*& copy = routes_[{tile->id, to}];
    // An accumulator may have changed since its last copy.
    if (copy == nullptr || from == kL0c) {
      copy = Emit({.op = Op::kCopy,
                   .type = tile->type,
                   .shape = tile->shape,
                   .location = to,
                   .in = {tile},
                   .strategy = user.strategy,
                   .site = user.site});
    }
    return copy;
  }

  void RequirePath(const Node& user, Memory from, Memory to) const {
    const std::string path = fmt::format("from {} to {}", ManualName(from), ManualName(to));
    if (!isa::PipeOf(kTilePaths, from, to) || (from == kL1 && to == kUb))
      Refuse(user, "a tile would have to move " + path + ", which asctile does not offer");
    if (!isa::PipeOf(arch_, from, to)) {
      Refuse(user, fmt::format("a tile would have to move {}, and architecture {} has no such "
                               "path; store it to GM and load it again, or choose an Ascend950",
                               path, isa::Index(arch_)));
    }
  }

  Node* Emit(const Node& node) { return block_->emplace_back(program_.Add(node)); }

  Program& program_;
  isa::Arch arch_;
  std::vector<Wishes> wishes_;          // Of the recorded nodes.
  std::map<const Node*, Block> given_;  // The values of each variable.
  Block* block_ = nullptr;
  Routes routes_;  // The copies so far in this block.
};

}  // namespace

void PlaceTiles(Program& program, isa::Arch arch) { Placement(program, arch).Run(); }

}  // namespace aicsim::asctile
