#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "isa/transfer/nd_dma.h"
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
  if (IsScalarExpression(node.op)) return true;
  const auto is_filled_later = [](const Node* input) { return input->op == Op::kEmpty; };
  return ComputesInUb(node.op) && node.location != Memory::kL0c && !node.has_effect() &&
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

}  // namespace

void FoldTransposes(Program& program, isa::Arch arch) {
  std::vector<int> uses(program.size());
  std::vector<Node*> user(program.size());
  ForEachNode(program.body(), [&](Node& node) {
    for (const Node* input : node.in) {
      ++uses[input->id];
      user[input->id] = &node;
    }
  });
  ForEachNode(program.body(), [&](Node& transpose) {
    if (transpose.op != Op::kTranspose || transpose.is_view()) return;
    Node& source = *transpose.in[0];
    const auto has_whole_rows = [](const Node& tile) {
      return Bytes(tile.type, tile.shape.back()) % isa::kBlockBytes == 0;
    };
    if (!has_whole_rows(source) || !has_whole_rows(transpose)) return;
    const bool keeps_rows = transpose.axes.back() + 1 == std::ssize(transpose.axes);
    const bool has_nd_dma = CapabilitiesOf(arch).copy.nd_dma && Bits(source.type) < 64 &&
                            std::ssize(source.shape) <= isa::NdDma::kMaxDimensions;
    Node& next = *user[transpose.id];
    if (source.op == Op::kLoad && uses[source.id] == 1 && (keeps_rows || has_nd_dma)) {
      source.axes = transpose.axes;
      source.shape = transpose.shape;
    } else if (next.op == Op::kStore && uses[transpose.id] == 1 && keeps_rows) {
      next.axes = transpose.axes;
      transpose.shape = source.shape;
    } else {
      return;
    }
    transpose.op = Op::kReshape;
  });
}

void Simplify(Program& program) {
  Merger().Run(program.body());
  HoistInvariants(program.body());
  RemoveUnused(program);
}

}  // namespace aicsim::asctile
