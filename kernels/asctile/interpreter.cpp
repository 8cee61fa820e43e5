#include "kernels/asctile/interpreter.h"

#include <fmt/core.h>

#include "kernels/api/ascendc/cross_core.h"
#include "kernels/asctile/tile_runner.h"
#include "sim/core_api.h"

namespace aicsim::asctile {
namespace {

using isa::CoreKind;
using isa::FaultKind;

// The step, the comparison and the branch.
constexpr uint64_t kOperationsPerIteration = 3;

std::string Text(const Scalar& value) {
  return IsFloat(value.type) ? fmt::format("{}", value.real) : std::to_string(value.integer);
}

class Interpreter {
 public:
  Interpreter(const CompiledKernel& kernel, const std::vector<uint64_t>& arguments)
      : kernel_(kernel),
        arguments_(arguments),
        work_(kernel.work[Index(core::Target().core)]),
        values_(kernel.program),
        tiles_(kernel, values_) {}

  void Run() {
    aicsim_core->frame = &frame_;
    // A fault must not be reported from inside its handler, which would never end.
    std::optional<KernelFault> fault;
    try {
      Run(kernel_.program.body(), 0);
      tiles_.Finish();
    } catch (const KernelFault& thrown) {
      fault = thrown;
    }
    if (fault) core::Fail({fault->kind(), fault->what()});
  }

 private:
  // False if a loop's condition has ended it.
  bool Run(const Block& block, int64_t slot) {
    tiles_.EndFusion();
    for (const Node* node : block) {
      if (work_[node->id]) {
        frame_.at = node->site;
        if (node->op != Op::kLeaveUnless) {
          Run(*node, slot);
        } else if (!values_.scalar(node->in[0]).is_true()) {
          return false;
        }
      }
      tiles_.EndLifetimes(*node);
    }
    tiles_.EndFusion();
    return true;
  }

  void Run(const Node& node, int64_t slot) {
    switch (node.op) {
      case Op::kGlobal:
        return;
      case Op::kRead:
        return HandOn(&node, node.in[0]);
      case Op::kAssign:
        return HandOn(node.in[0], node.in[1]);
      case Op::kFor:
        return For(node, slot);
      case Op::kWhile:
        while (Run(node.body, slot)) core::SpendOperations(kOperationsPerIteration);
        return;
      case Op::kIf:
        core::SpendOperations(1);
        Run(values_.scalar(node.in[0]).is_true() ? node.body : node.otherwise, slot);
        return;
      case Op::kStoreScalar:
        return StoreScalar(node);
      case Op::kSyncAll:
        tiles_.Drain();
        ascendc::SyncAllCores(CoresPerBlock(kernel_.type, CoreKind::kCube) == 0 ||
                              CoresPerBlock(kernel_.type, CoreKind::kVector) == 0);
        return core::FlushCache();
      case Op::kPrint:
        return Print(node);
      case Op::kAssert:
        if (values_.scalar(node.in[0]).is_true()) return;
        throw KernelFault(FaultKind::kCrash, node.texts[0]);
      default:
        if (!RunsOnScalarUnit(node.op)) return tiles_.Run(node, slot);
        values_.scalar(&node) = ScalarOf(node);
    }
  }

  Scalar ScalarOf(const Node& node) {
    const models::BlockPosition& block = core::Block();
    switch (node.op) {
      case Op::kConstant:
        return node.constant;
      case Op::kArgument:
        return Scalar::FromBits(node.type, arguments_[node.number]);
      case Op::kBlockIndex:
        return {node.type, block.block * block.sub_block_count + block.sub_block};
      case Op::kBlockCount:
        return {node.type, block.block_count};
      case Op::kSubBlockIndex:
        return {node.type, block.sub_block};
      case Op::kSubBlockCount:
        return {node.type, block.sub_block_count};
      case Op::kLoadScalar: {
        uint64_t bits = 0;
        core::Load(values_.Element(node), &bits, Bytes(node.type), core::Route::kPointer);
        return Scalar::FromBits(node.type, bits);
      }
      case Op::kExtract:
        return tiles_.ReadElement(values_.tile(node.in[0]), 0);
      default:
        core::SpendOperations(1);
        return Evaluate(node.function, node.type, values_.scalar(node.in.front()),
                        values_.scalar(node.in.back()));
    }
  }

  void HandOn(const Node* to, const Node* from) {
    values_.scalar(to) = values_.scalar(from);
    values_.tile(to) = values_.tile(from);
  }

  void For(const Node& loop, int64_t slot) {
    const int64_t start = values_.integer(loop.in[0]);
    const int64_t step = values_.integer(loop.in[2]);
    if (step <= 0) {
      throw KernelFault(FaultKind::kParameter,
                        fmt::format("range: the step must be positive, not {}", step));
    }
    const int64_t iterations = Iterations(start, values_.integer(loop.in[1]), step);
    const Unrolling unrolling(loop);
    // Only the remainder by a ring's length counts, and no ring is this long.
    constexpr int64_t kMostSlots = int64_t{1} << 30;
    const int64_t first_slot = slot % kMostSlots * unrolling.copies;
    for (int64_t i = 0; i < iterations; ++i) {
      core::SpendOperations(kOperationsPerIteration);
      values_.scalar(&loop) = {loop.type, start + i * step};
      Run(loop.body, first_slot + unrolling.Slot(i, iterations));
      if (!loop.flag) continue;
      frame_.at = loop.site;
      tiles_.Drain();
      core::FlushCache();
    }
  }

  // Past the data cache, whose lines would overwrite what other cores store beside the value.
  void StoreScalar(const Node& node) {
    const isa::Operand at = values_.Element(node);
    const uint64_t bits = values_.scalar(node.in[1]).bits();
    core::FlushCacheLine(at.address);
    core::Store(at, &bits, Bytes(node.in[1]->type), core::Route::kUncached);
  }

  void Print(const Node& node) {
    std::string line = node.texts[0];
    for (size_t i = 0; i < node.in.size(); ++i) {
      const Node* value = node.in[i];
      line += value->is_tile() ? TextOf(values_.tile(value)) : Text(values_.scalar(value));
      line += node.texts[i + 1];
    }
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
  }

  std::string TextOf(const Tile& tile) {
    tiles_.Drain();
    std::string text = "[";
    for (uint32_t i = 0; i < tile.count(); ++i) {
      uint64_t bits = 0;
      const bool known = core::Inspect(tile.at + Bytes(tile.type, i), &bits, Bytes(tile.type));
      text += i == 0 ? "" : i % tile.columns() == 0 ? ",\n " : ", ";
      text += known ? Text(Scalar::FromBits(tile.type, bits)) : "?";
    }
    return text + "]";
  }

  const CompiledKernel& kernel_;
  const std::vector<uint64_t>& arguments_;
  const std::vector<bool>& work_;
  Values values_;
  TileRunner tiles_;
  AicsimFrame frame_ = {};
};

}  // namespace

// The block owns the interpreter, because a fault abandons the stack.
void Interpret(const CompiledKernel& kernel, const std::vector<uint64_t>& arguments) {
  core::BlockState<std::optional<Interpreter>>().emplace(kernel, arguments).Run();
}

}  // namespace aicsim::asctile
