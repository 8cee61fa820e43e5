#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "kernels/asctile/passes.h"

namespace aicsim::asctile {
namespace {

using enum Function;

// The same inputs give the same value, and computing it early or twice does no harm.
bool IsPure(const Node& node) {
  if (node.op == Op::kScalar) {
    // These may fault, which a loop that never runs must not.
    const Function function = node.function;
    return function != kDiv && function != kMod && function != kShiftLeft &&
           function != kShiftRight && function != kConvert;
  }
  if (node.op <= Op::kGlobal) return true;
  const auto is_filled_later = [](const Node* input) { return input->op == Op::kEmpty; };
  return node.op >= Op::kFull && node.location != Memory::kL0c && !node.has_effect() &&
         std::ranges::none_of(node.in, is_filled_later);
}

void FoldConstants(Node& node) {
  const auto is_constant = [](const Node* input) { return input->op == Op::kConstant; };
  if (node.op != Op::kScalar || !std::ranges::all_of(node.in, is_constant)) return;
  try {
    node.constant =
        Evaluate(node.function, node.type, node.in.front()->constant, node.in.back()->constant);
  } catch (const KernelFault&) {
    return;  // A fault only if it runs.
  }
  node.op = Op::kConstant;
  node.function = kNone;
  node.in.clear();
}

// A tile of equal values needs no buffer where the instruction has a form with a scalar.
void UseScalarForm(Node& node) {
  if (node.in.size() != 2 || (node.op != Op::kElementwise && node.op != Op::kCompare)) return;
  const Function function = node.function;
  const bool commutes =
      function == kAdd || function == kMul || function == kMax || function == kMin;
  if (commutes && node.in[0]->op == Op::kFull && node.in[1]->is_tile())
    std::swap(node.in[0], node.in[1]);
  const bool has_form = commutes || function == kSub || function == kPow || node.op == Op::kCompare;
  if (has_form && node.in[1]->op == Op::kFull) node.in[1] = node.in[1]->in[0];
}

class Merger {
 public:
  void Run(Block& block) {
    std::vector<Known::iterator> added;
    for (Node* node : std::exchange(block, {})) {
      ForEachInput(*node, [&](Node*& input) {
        if (const auto same = merged_.find(input); same != merged_.end()) input = same->second;
      });
      FoldConstants(*node);
      UseScalarForm(*node);
      if (IsPure(*node)) {
        const auto [first, is_new] = known_.try_emplace(KeyOf(*node), node);
        if (!is_new) {
          merged_[node] = first->second;
          continue;
        }
        added.push_back(first);
      }
      block.push_back(node);
      Run(node->body);
      Run(node->otherwise);
    }
    for (const auto entry : added) known_.erase(entry);
  }

 private:
  using Known = std::map<std::vector<int64_t>, Node*>;

  static std::vector<int64_t> KeyOf(const Node& node) {
    std::vector<int64_t> key = {isa::Index(node.op),
                                isa::Index(node.type),
                                isa::Index(node.function),
                                static_cast<int64_t>(node.constant.bits()),
                                node.number,
                                node.flag,
                                node.rounding ? isa::Index(*node.rounding) : -1,
                                std::ssize(node.shape),
                                std::ssize(node.axes)};
    key.insert(key.end(), node.shape.begin(), node.shape.end());
    key.insert(key.end(), node.axes.begin(), node.axes.end());
    for (const Node* input : node.in) key.push_back(static_cast<int64_t>(input->id));
    return key;
  }

  Known known_;
  std::map<const Node*, Node*> merged_;
};

void HoistInvariants(Block& block) {
  for (Node* node : std::exchange(block, {})) {
    HoistInvariants(node->body);
    HoistInvariants(node->otherwise);
    if (node->is_loop()) {
      std::set<const Node*> varying = {node};
      for (Node* inner : std::exchange(node->body, {})) {
        const auto varies = [&](const Node* input) { return varying.contains(input); };
        const bool stays = !IsPure(*inner) || std::ranges::any_of(inner->in, varies);
        if (stays) varying.insert(inner);
        (stays ? node->body : block).push_back(inner);
      }
    }
    block.push_back(node);
  }
}

void Keep(Block& block, const std::vector<bool>& cube, const std::vector<bool>& vector) {
  std::erase_if(block, [&](const Node* node) { return !cube[node->id] && !vector[node->id]; });
  for (Node* node : block) {
    Keep(node->body, cube, vector);
    Keep(node->otherwise, cube, vector);
  }
}

}  // namespace

void Simplify(Program& program) {
  Merger().Run(program.body());
  HoistInvariants(program.body());
  Keep(program.body(), WorkOf(program, isa::CoreKind::kCube, true),
       WorkOf(program, isa::CoreKind::kVector, true));
}

}  // namespace aicsim::asctile
