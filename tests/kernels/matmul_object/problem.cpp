#include "tests/kernels/matmul_object/problem.h"

#include <algorithm>

#include "kernels/api/ascendc/pipe.h"

namespace aicsim::test {
namespace {

namespace host = matmul_tiling;

host::DataType HostType(ElementType type) {
  using enum host::DataType;
  if (IsNarrowFloat(type)) return Bits(type) == 4 ? DT_FLOAT4_E2M1 : DT_FLOAT8_E4M3FN;
  const uint32_t bits = Bits(type);
  return bits == 4 ? DT_INT4 : bits == 8 ? DT_INT8 : bits == 16 ? DT_FLOAT16 : DT_FLOAT;
}

host::TPosition HostPosition(const mm::MatrixKind& kind) {
  using enum host::TPosition;
  return kind.memory == isa::Memory::kGm ? GM : kind.memory == isa::Memory::kL1 ? TSCM : VECIN;
}

// Of a matrix that is stored `turned` or not, by the rows and columns that it has in the product.
Layout LayoutOf(const mm::MatrixKind& kind, int rows, int cols, bool turned, int nz_width) {
  turned ^= kind.format == CubeFormat::COLUMN_MAJOR;
  if (turned) std::swap(rows, cols);
  const int c0 = 256 / static_cast<int>(Bits(kind.type));
  const Layout stored = kind.format == CubeFormat::NZ
                            ? Zn(RoundUp(rows, 16), std::max(nz_width, c0))
                        : kind.format == CubeFormat::ND_ALIGN ? RowMajor(RoundUp(cols, c0))
                                                              : RowMajor(cols);
  if (!turned) return stored;
  return [stored](int row, int col) { return stored(col, row); };
}

Layout LayoutOfA(const Spec& s) { return LayoutOf(s.traits.a, s.m, s.k, s.a_transposed, 0); }
Layout LayoutOfB(const Spec& s) { return LayoutOf(s.traits.b, s.k, s.n, s.b_transposed, 0); }
Layout LayoutOfC(const Spec& s) {
  const mm::MatrixKind& c = s.traits.c;
  if (c.format == CubeFormat::NZ && c.memory == isa::Memory::kGm &&
      !s.traits.config.isEnableChannelSplit) {
    return Zn(s.m, Bits(c.type) == 8 ? 32 : 16);
  }
  return LayoutOf(s.traits.c, s.m, s.n, false, s.traits.config.isEnableChannelSplit ? 8 : 16);
}

// Quarters, for the one type that holds no 4.
Matrix RandomOf(ElementType type, int rows, int cols) {
  Matrix matrix = Matrix::Random(rows, cols);
  for (double& value : matrix.values) value /= type == ElementType::kF4E1M2 ? 4 : 1;
  return matrix;
}

int Room(int rows, int cols) { return RoundUp(rows, 64) * RoundUp(cols, 64); }

}  // namespace

host::PlatformInfo InfoOf(const TestDevice& device) {
  using enum isa::Memory;
  const auto size = [&](isa::Memory memory) {
    return static_cast<uint64_t>(device.platform().memory_bytes[Index(memory)]);
  };
  const auto soc = static_cast<platform_ascendc::SocVersion>(
      CapabilitiesOf(device.platform().arch()).library.soc_version);
  return {soc, size(kL1), size(kL0c), size(kUb), size(kL0a), size(kL0b)};
}

isa::Operand At(const void* pointer, uint64_t bytes) {
  return {.address = reinterpret_cast<uint64_t>(pointer) + bytes};
}

Matrix Rounded(ElementType type, const Matrix& matrix) {
  const Layout layout = RowMajor(matrix.columns);
  return Decode(type, Encode(type, matrix, layout, Room(matrix.rows, matrix.columns)).data(),
                matrix.rows, matrix.columns, layout);
}

Problem::Problem(TestDevice& device, const Spec& given)
    : spec(given),
      a(RandomOf(given.traits.a.type, given.m, given.k)),
      b(RandomOf(given.traits.b.type, given.k, given.n)),
      bias(Matrix::Random(1, given.n)),
      device_(device) {
  mm::Traits& traits = spec.traits;
  traits.a.transposable = spec.a_transposed;
  traits.b.transposable = spec.b_transposed;
  a_gm = device.Upload(Encode(traits.a.type, a, LayoutOfA(spec), Room(spec.m, spec.k)));
  b_gm = device.Upload(Encode(traits.b.type, b, LayoutOfB(spec), Room(spec.k, spec.n)));
  bias_gm = device.Upload(Encode(traits.bias.type, bias, RowMajor(spec.n), Room(1, spec.n)));
  c_gm = device.Upload(std::vector<uint8_t>(Bytes(traits.c.type, Room(spec.m, spec.n))));
  if (spec.mix) workspace = static_cast<uint8_t*>(device.Allocate(AscendC::RESERVED_WORKSPACE));

  host::MultiCoreMatmulTiling search(InfoOf(device));
  const auto format = [](const mm::MatrixKind& kind) {
    return static_cast<host::CubeFormat>(kind.format);
  };
  search.SetDim(spec.cores);
  search.SetAType(HostPosition(traits.a), format(traits.a), HostType(traits.a.type),
                  spec.a_transposed);
  search.SetBType(HostPosition(traits.b), format(traits.b), HostType(traits.b.type),
                  spec.b_transposed);
  search.SetCType(HostPosition(traits.c), format(traits.c), HostType(traits.c.type));
  search.SetBiasType(host::TPosition::GM, host::CubeFormat::ND, HostType(traits.bias.type));
  search.SetDequantType(host::DequantType::TENSOR);
  if (traits.is_mx()) search.SetMadType(host::MatrixMadType::MXMODE);
  search.SetOrgShape(spec.m, spec.n, spec.k);
  search.EnableBias(spec.bias);
  search.SetFixSplit(spec.base_m, spec.base_n, spec.base_k);
  EXPECT_EQ(search.GetTiling(tiling), 0);
}

void Problem::RunCore(const Body& body) {
  const mm::Traits& traits = spec.traits;
  AscendC::TPipe pipe;
  mm::Object object(traits, spec.mix);
  std::optional<mm::CrossCoreRegistration> registration;
  if (spec.mix) {
    const mm::CrossCoreRegistration::Entry entry{&object, &tiling};
    if (registration.emplace(workspace, &entry, 1).has_served()) return;
  } else {
    object.Init(&tiling);
  }
  const int core =
      static_cast<int>(traits.shares_both() ? get_block_idx() : AscendC::GetBlockIdx());
  if (core >= tiling.usedCoreNum) return;
  const int down = CeilDiv(spec.m, tiling.singleCoreM);
  Part part{core % down * tiling.singleCoreM, core / down * tiling.singleCoreN};
  part.rows = std::min(tiling.singleCoreM, spec.m - part.row);
  part.cols = std::min(tiling.singleCoreN, spec.n - part.col);
  part.c = At(c_gm, Bytes(traits.c.type, LayoutOfC(spec)(part.row, part.col)));
  object.SetSingleShape("SetTail", part.rows, part.cols, -1);
  if (traits.a.memory == isa::Memory::kGm) {
    object.SetInput(Side::kA, At(a_gm, Bytes(traits.a.type, LayoutOfA(spec)(part.row, 0))),
                    spec.a_transposed);
  }
  if (traits.b.memory == isa::Memory::kGm) {
    object.SetInput(Side::kB, At(b_gm, Bytes(traits.b.type, LayoutOfB(spec)(0, part.col))),
                    spec.b_transposed);
  }
  if (spec.bias) object.SetBias(At(bias_gm, Bytes(traits.bias.type, part.col)));
  body ? body(object, part) : object.IterateAll(true, part.c, 0, false, false);
  object.End();
}

std::string Problem::Findings(const Body& body) {
  using enum models::KernelType;
  const int per_block = spec.mix && !spec.traits.shares_both() ? 2 : 1;
  return Summarize(device_.FindingsOf(
      spec.mix ? kMix1To2 : kCube, [&] { RunCore(body); }, CeilDiv(tiling.usedCoreNum, per_block)));
}

sim::LaunchProfile Problem::Run(const Body& body) {
  EXPECT_EQ(Findings(body), "");
  return device_.launches().back();
}

Matrix Problem::Expected() const {
  const Matrix product = a * b;
  return Matrix::Of(spec.m, spec.n, [&](int row, int col) {
    return product(row, col) + (spec.bias ? bias(0, col) : 0);
  });
}

Matrix Problem::Result() const {
  return Decode(spec.traits.c.type, c_gm, spec.m, spec.n, LayoutOfC(spec));
}

}  // namespace aicsim::test
