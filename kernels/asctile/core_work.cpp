// One program serves the cube core and the vector cores. Each runs what its own effects need.
#include <algorithm>
#include <utility>

#include "kernels/asctile/passes.h"

namespace aicsim::asctile {
namespace {

using isa::CoreKind;

// Empty for control and scalar work, which any core can do.
std::optional<CoreKind> CoreOf(const Node& node) {
  if (node.op == Op::kVariable || node.op == Op::kRead || node.op == Op::kAssign) return {};
  if (node.location) return Owner(*node.location);
  for (const Node* input : node.in) {
    if (input->location) return Owner(*input->location);
  }
  return {};
}

// What each node needs: its inputs, the loop or branch round it, and what sets it.
class Needs {
 public:
  explicit Needs(const Program& program) : also_(program.size()) { Link(program.body(), nullptr); }

  // Marks `root` and all that it needs, but for the nodes that `follows` turns down.
  template <class Follows>
  void Mark(const Node& root, std::vector<bool>& marked, Follows&& follows) const {
    for (std::vector<const Node*> open = {&root}; !open.empty();) {
      const Node& node = *open.back();
      open.pop_back();
      if (marked[node.id]) continue;
      marked[node.id] = true;
      const auto visit = [&](const Node* needed) {
        if (follows(node, *needed)) open.push_back(needed);
      };
      ForEachInput(node, visit);
      std::ranges::for_each(also_[node.id], visit);
    }
  }

 private:
  void Link(const Block& block, const Node* parent) {
    for (const Node* node : block) {
      if (parent != nullptr) also_[node->id].push_back(parent);
      if (node->op == Op::kAssign) also_[node->in[0]->id].push_back(node);
      if (node->op == Op::kLeaveUnless) also_[parent->id].push_back(node);
      Link(node->body, node);
      Link(node->otherwise, node);
    }
  }

  std::vector<std::vector<const Node*>> also_;
};

void Keep(Block& block, const std::vector<bool>& used) {
  std::erase_if(block, [&](const Node* node) { return !used[node->id]; });
  for (Node* node : block) {
    Keep(node->body, used);
    Keep(node->otherwise, used);
  }
}

}  // namespace

void RemoveUnused(Program& program) {
  const Needs needs(program);
  std::vector<bool> used(program.size());
  ForEachNode(program.body(), [&](const Node& node) {
    if (node.has_effect()) needs.Mark(node, used, [](const Node&, const Node&) { return true; });
  });
  Keep(program.body(), used);
}

bool HasWorkFor(const Program& program, CoreKind kind) {
  bool found = false;
  ForEachNode(program.body(), [&](const Node& node) { found |= CoreOf(node) == kind; });
  return found;
}

std::vector<bool> WorkOf(const Program& program, CoreKind kind, bool has_vector_core) {
  const Needs needs(program);
  const auto follows = [&](const Node& user, const Node& needed) {
    if (user.is_handoff() && &needed == user.in[0]) return Owner(*needed.location) == kind;
    // A handoff's offsets are for the core that sends.
    if (user.is_handoff() && std::ranges::count(user.offsets, &needed) != 0)
      return Owner(*user.location) != kind;
    if (CoreOf(needed).value_or(kind) == kind || needed.is_handoff()) return true;
    if (needed.is_tile()) return needed.is_view();
    Refuse(user,
           "the cube core needs a scalar that comes from a tile in UB, at " + PlaceOf(needed));
  };
  const CoreKind scalar_core = has_vector_core ? CoreKind::kVector : CoreKind::kCube;
  std::vector<bool> work(program.size());
  std::vector<bool> holds_handoff(program.size());
  // Both sides must agree on which buffer a handoff takes, so both follow the variables that may
  // hold one.
  for (bool changed = true; std::exchange(changed, false);) {
    ForEachNode(program.body(), [&](const Node& node) {
      const bool passes_on = node.op == Op::kAssign || node.op == Op::kRead || node.is_view();
      const size_t id = node.op == Op::kAssign ? node.in[0]->id : node.id;
      if (holds_handoff[id]) return;
      holds_handoff[id] = node.is_handoff() || (passes_on && holds_handoff[node.in.back()->id]);
      changed |= holds_handoff[id];
    });
  }
  ForEachNode(program.body(), [&](const Node& node) {
    const bool is_shared = node.op == Op::kSyncAll || node.is_handoff() ||
                           (node.op == Op::kAssign && holds_handoff[node.in[0]->id]);
    if (is_shared || (node.has_effect() && CoreOf(node).value_or(scalar_core) == kind))
      needs.Mark(node, work, follows);
  });
  return work;
}

}  // namespace aicsim::asctile
