#include "kernels/builtin/matmul/keys.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "kernels/gemm/host/constraints.h"
#include "kernels/gemm/host/planner.h"

namespace aicsim::builtin::matmul {
namespace {

using isa::ElementType;
using Names = std::vector<std::string>;

constexpr int64_t kMaxExtent = 1 << 30;
constexpr int64_t kMaxShort = 65535;
constexpr int64_t kMaxSplit = 64;

// Each in the order of its enum.
const Names kOrders = {"row", "col", "zN"};
const Names kEpilogues = {"none", "relu", "gelu"};
const Names kResidents = {"none", "a", "b"};
const Names kPaddings = {"none", "nd", "block_nd", "nz"};
const Names kWrites = {"direct", "local_nd", "full_nd", "local_nz", "full_nz"};

gemm::Order ReadOrder(Run& run, const std::string& input, const Names& names) {
  const std::string key = input + "_layout";
  const std::optional<Array> brought = run.Peek(input);
  if (!run.arguments().Given(key) && brought && brought->order == Order::kColumnMajor) {
    return gemm::Order::kCol;
  }
  return static_cast<gemm::Order>(run.arguments().Choice(key, names));
}

bool Brings(Run& run, const std::string& input) {
  return run.arguments().Given(input) || run.Peek(input);
}

bool ReadMx(Run& run, ElementType type) {
  const bool brings_scales = Brings(run, "a_scales") || Brings(run, "b_scales");
  const bool is_fp4 = Bits(type) == 4;
  const bool mx =
      run.arguments().Given("mx") ? run.arguments().Bool("mx") : is_fp4 || brings_scales;
  if (brings_scales && !mx) throw InputError("scales are given, but mx is false");
  if (is_fp4 && !mx) throw InputError("the cube multiplies fp4 only with scales, but mx is false");
  if (mx && !is_fp4 && !isa::IsAnyOf(type, ElementType::kF8E4M3, ElementType::kF8E5M2)) {
    throw InputError(
        fmt::format("MX scales need dtype f8e4m3, f8e5m2, f4e2m1 or f4e1m2, not {}", Name(type)));
  }
  return mx;
}

void RequireWholeBytes(const gemm::Problem& problem) {
  const auto require = [&](const char* matrix, const char* key, uint32_t length) {
    if (Bits(problem.input) != 4 || length % 2 == 0) return;
    throw InputError(
        fmt::format("fp4 lies two to a byte, so {} must be even in this layout of {}, not {}", key,
                    matrix, length));
  };
  const auto [m, n, k] = problem.shape;
  problem.a_transposed() ? require("A", "m", m) : require("A", "k", k);
  problem.b_transposed() ? require("B", "n", n) : require("B", "k", k);
}

void RequireRoom(const gemm::Problem& problem, const models::Platform& platform) {
  const uint64_t m = problem.shape.m;
  const uint64_t n = problem.shape.n;
  const uint64_t bytes = problem.InputBytes((m + n) * problem.shape.k) +
                         problem.ScaleBytes(m + n, problem.shape.k) + m * n * Bytes(problem.output);
  const uint64_t room = platform.memory_bytes[Index(isa::Memory::kGm)];
  if (bytes > room) {
    throw InputError(fmt::format("A, B and C do not fit GM: {} > {} bytes", bytes, room));
  }
}

gemm::Choices ReadChoices(const Arguments& arguments) {
  gemm::Choices choices;
  const auto number = [&](const char* key, std::optional<uint32_t>& value, int64_t most) {
    if (arguments.Given(key)) value = arguments.Integer(key, 1, most);
  };
  const auto flag = [&](const char* key, std::optional<bool>& value) {
    if (arguments.Given(key)) value = arguments.Bool(key);
  };
  const auto tile = [&](const char* key, std::optional<gemm::Shape>& value) {
    if (!arguments.Given(key)) return;
    const std::vector<int64_t> extents = arguments.Integers(key, 3, 1, kMaxShort);
    value = gemm::Shape{static_cast<uint32_t>(extents[0]), static_cast<uint32_t>(extents[1]),
                        static_cast<uint32_t>(extents[2])};
  };
  const auto choice = [&]<class Enum>(const char* key, std::optional<Enum>& value,
                                      const Names& names) {
    if (arguments.Given(key)) value = static_cast<Enum>(arguments.Choice(key, names));
  };
  number("blocks", choices.blocks, kMaxShort);
  number("splitk", choices.splitk, kMaxSplit);
  tile("l1", choices.l1);
  tile("l0", choices.l0);
  number("stages", choices.stages, gemm::kMaxStages);
  number("l1a_stages", choices.l1a_stages, gemm::kMaxStages);
  number("l1b_stages", choices.l1b_stages, gemm::kMaxStages);
  number("l0a_stages", choices.l0a_stages, gemm::kMaxStages);
  number("l0b_stages", choices.l0b_stages, gemm::kMaxStages);
  number("l0c_stages", choices.l0c_stages, gemm::kMaxStages);
  flag("unit_flag", choices.unit_flag);
  flag("shuffle_k", choices.shuffle_k);
  flag("row_copy", choices.row_copy);
  flag("reduced_scalar", choices.reduced_scalar);
  choice("resident", choices.resident, kResidents);
  choice("pad_a", choices.pad_a, kPaddings);
  choice("pad_b", choices.pad_b, kPaddings);
  choice("write", choices.write, kWrites);

  number("preload_stages", choices.preload, gemm::kMaxStages - 1);
  if (arguments.Given("preload")) {
    if (choices.preload && !arguments.Bool("preload")) {
      throw InputError("preload_stages is given, but preload is false");
    }
    choices.preload = choices.preload.value_or(arguments.Bool("preload"));
  }
  if (arguments.Given("swizzle")) {
    const std::vector<int64_t> swizzle = arguments.Integers("swizzle", 2, 0, kMaxShort);
    if (swizzle[0] == 0 || swizzle[1] > 1) {
      throw InputError(fmt::format(
          "swizzle is an offset of at least 1 and a direction of 0 or 1, as in 3,0; not '{}'",
          arguments.Text("swizzle")));
    }
    choices.swizzle = {static_cast<uint32_t>(swizzle[0]), static_cast<uint32_t>(swizzle[1])};
  }
  return choices;
}

}  // namespace

std::vector<Key> Keys() {
  return {
      {"m", "1024", "rows of A and C"},
      {"n", "1024", "columns of B and C"},
      {"k", "1024", "columns of A, rows of B"},
      {"dtype", "f16",
       "type of A and B: f16, bf16, f32 or i8; on 3510 also f8e4m3, f8e5m2, hif8, f4e2m1 or "
       "f4e1m2"},
      {"mx", "auto", "scale each 32 terms of fp8 or fp4 (default: for fp4, or with scales given)"},
      {"out", "auto",
       "type of C: f16, bf16 or f32 (default: dtype, or bf16 for narrow floats); i32 for i8"},
      {"a_layout", "row", "row or col"},
      {"b_layout", "row", "row, col or zN"},
      {"bias", "false", "add one f32 (for i8, i32) value per column"},
      {"epilogue", "none", "fused activation: none, relu or gelu"},
      {"a", "random", ".npy or .bin file with A [m, k]"},
      {"b", "random", ".npy or .bin file with B [k, n]"},
      {"bias_values", "random", ".npy or .bin file with the bias [n]"},
      {"a_scales", "random", ".npy or .bin file with A's e8m0 scales [m, ceil(k/64), 2]"},
      {"b_scales", "random", ".npy or .bin file with B's e8m0 scales [ceil(k/64), n, 2]"},
      {"template", "basic",
       "basic, padding, optimized, splitk, preload, padding_splitk, full_load_a, small, "
       "single_core_splitk or auto; sets the defaults of the keys below"},
      {"blocks", "auto", "cube cores to use (default: all)"},
      {"l1", "auto", "L1 tile, MxNxK, such as 128x256x256"},
      {"l0", "auto", "L0 tile, MxNxK, such as 128x256x64"},
      {"swizzle", "auto", "order of the tiles: offset,direction, such as 3,0"},
      {"splitk", "auto", "slices of K, spread over the cores"},
      {"stages", "auto", "buffers in L1, L0A and L0B"},
      {"l1a_stages", "auto", "buffers of A in L1"},
      {"l1b_stages", "auto", "buffers of B in L1"},
      {"l0a_stages", "auto", "buffers in L0A"},
      {"l0b_stages", "auto", "buffers in L0B"},
      {"l0c_stages", "auto", "buffers in L0C"},
      {"unit_flag", "auto", "let Fixpipe follow the last Mmad block by block"},
      {"preload", "auto", "start loading the next tile of C during this one"},
      {"preload_stages", "auto", "L1 tiles that the loads run ahead of the products"},
      {"shuffle_k", "auto", "start each core at a different tile along K"},
      {"row_copy", "auto", "copy A to L1 row by row, for a small m"},
      {"resident", "auto", "operand that stays in L1: none, a or b"},
      {"reduced_scalar", "auto", "one tile per core, with no scheduler or K loop"},
      {"pad_a", "auto", "rearrange A on the vector cores first: none, nd, block_nd or nz"},
      {"pad_b", "auto", "the same for B"},
      {"write", "auto", "way to C: direct, local_nd, full_nd, local_nz or full_nz"},
  };
}

const Names& TemplateNames() {
  static const Names kNames = {
      "basic",       "padding", "optimized",          "splitk", "preload", "padding_splitk",
      "full_load_a", "small",   "single_core_splitk", "auto"};
  return kNames;
}

gemm::Problem ReadProblem(Run& run) {
  run.InferFrom("a", "dtype", {"m", "k"});
  run.InferFrom("b", "dtype", {"k", "n"});
  const Arguments& arguments = run.arguments();
  const auto extent = [&](const char* key) {
    return static_cast<uint32_t>(arguments.Integer(key, 1, kMaxExtent));
  };
  gemm::Problem problem{{extent("m"), extent("n"), extent("k")}};
  problem.input =
      arguments.Type("dtype", {ElementType::kF16, ElementType::kBf16, ElementType::kF32,
                               ElementType::kI8, ElementType::kF8E4M3, ElementType::kF8E5M2,
                               ElementType::kHiF8, ElementType::kF4E2M1, ElementType::kF4E1M2});
  const bool is_narrow = IsNarrowFloat(problem.input);
  if (is_narrow && !CapabilitiesOf(run.platform().arch()).cube.narrow_floats) {
    throw InputError(
        fmt::format("dtype={} needs a platform of architecture 3510", Name(problem.input)));
  }
  problem.output = is_narrow                ? ElementType::kBf16
                   : IsFloat(problem.input) ? problem.input
                                            : ElementType::kI32;
  if (arguments.Given("out")) {
    problem.output = arguments.Type(
        "out", {ElementType::kF16, ElementType::kBf16, ElementType::kF32, ElementType::kI32});
  }
  if (IsFloat(problem.input) != IsFloat(problem.output)) {
    throw InputError(fmt::format("dtype={} cannot give out={}: use {}", Name(problem.input),
                                 Name(problem.output),
                                 IsFloat(problem.input) ? "f16, bf16 or f32" : "i32"));
  }
  problem.a_order = ReadOrder(run, "a", {kOrders[0], kOrders[1]});
  problem.b_order = ReadOrder(run, "b", kOrders);

  problem.scaled = ReadMx(run, problem.input);
  RequireWholeBytes(problem);

  const bool brings_bias = Brings(run, "bias_values");
  problem.bias = arguments.Given("bias") ? arguments.Bool("bias") : brings_bias;
  if (brings_bias && !problem.bias) throw InputError("bias_values is given, but bias is false");
  problem.epilogue = static_cast<gemm::Epilogue>(arguments.Choice("epilogue", kEpilogues));
  if (problem.epilogue == gemm::Epilogue::kGelu && !IsFloat(problem.input)) {
    throw InputError("epilogue=gelu needs a floating-point dtype, not i8");
  }
  RequireRoom(problem, run.platform());
  return problem;
}

Tiling ReadTiling(const gemm::Problem& problem, const Arguments& arguments,
                  const models::Platform& platform) {
  const gemm::Choices choices = ReadChoices(arguments);
  const size_t index = arguments.Choice("template", TemplateNames());
  const gemm::Selection selection = index + 1 == TemplateNames().size()
                                        ? SelectTemplate(problem, choices, platform)
                                        : gemm::Selection{static_cast<gemm::Template>(index), ""};
  const gemm::Options options = ApplyTemplate(selection.name, problem, choices, platform);
  return {selection.name, selection.rule, MakePlan(problem, options, platform)};
}

Names Describe(const gemm::Problem& problem) {
  Names keys = {fmt::format("m={}", problem.shape.m),
                fmt::format("n={}", problem.shape.n),
                fmt::format("k={}", problem.shape.k),
                fmt::format("dtype={}", Name(problem.input)),
                fmt::format("out={}", Name(problem.output)),
                "a_layout=" + kOrders[isa::Index(problem.a_order)],
                "b_layout=" + kOrders[isa::Index(problem.b_order)]};
  if (problem.scaled) keys.emplace_back("mx=true");
  if (problem.bias) keys.emplace_back("bias=true");
  if (problem.epilogue != gemm::Epilogue::kNone) {
    keys.push_back("epilogue=" + kEpilogues[isa::Index(problem.epilogue)]);
  }
  return keys;
}

Names Describe(const gemm::Options& options) {
  Names keys = {fmt::format("blocks={}", options.blocks), "l1=" + ToString(options.l1),
                "l0=" + ToString(options.l0),
                fmt::format("swizzle={},{}", options.swizzle.offset, options.swizzle.direction)};
  const auto add = [&](const char* key, const auto& value, const auto& plain) {
    if (value != plain) keys.push_back(fmt::format("{}={}", key, value));
  };
  const auto add_name = [&](const char* key, auto value, const Names& names) {
    add(key, names[isa::Index(value)], names[0]);
  };
  const gemm::Options plain;
  add("splitk", options.splitk, plain.splitk);
  add("l1a_stages", options.stages.l1a, plain.stages.l1a);
  add("l1b_stages", options.stages.l1b, plain.stages.l1b);
  add("l0a_stages", options.stages.l0a, plain.stages.l0a);
  add("l0b_stages", options.stages.l0b, plain.stages.l0b);
  add("l0c_stages", options.stages.l0c, plain.stages.l0c);
  add("unit_flag", options.unit_flag, plain.unit_flag);
  add("preload_stages", options.preload, plain.preload);
  add("shuffle_k", options.shuffle_k, plain.shuffle_k);
  add("row_copy", options.row_copy, plain.row_copy);
  add("reduced_scalar", options.reduced_scalar, plain.reduced_scalar);
  add_name("resident", options.resident, kResidents);
  add_name("pad_a", options.pad_a, kPaddings);
  add_name("pad_b", options.pad_b, kPaddings);
  add_name("write", options.write, kWrites);
  return keys;
}

}  // namespace aicsim::builtin::matmul
