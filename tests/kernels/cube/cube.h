// One cube core with the steps of a product, so that a test writes only the step it is about.
#pragma once

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/cube/api.h"
#include "tests/kernels/cube/matrix.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {

using namespace AscendC;
using ascendc::kElementType;
using enum TPosition;

constexpr uint16_t Up(int value, int multiple) { return RoundUp(value, multiple); }
constexpr uint8_t Parts(int value, int size) { return CeilDiv(value, size); }

template <class T>
struct Cube {
  using Sum = std::conditional_t<IsFloat(kElementType<T>), float, int32_t>;
  static constexpr int kC0 = 256 / SizeOfBits<T>::value;
  static constexpr int kFractal = 16 * kC0;

  explicit Cube(const char* platform = k2201) : device(platform) {}

  bool is_3510() const { return device.platform().architecture == 3510; }

  // From here to Product, calls belong inside a kernel. This one puts bytes at the start of L1.
  template <class U = T>
  LocalTensor<U> Stage(const std::vector<uint8_t>& bytes, uint32_t address = 0) {
    std::vector<uint8_t> blocks = bytes;
    blocks.resize(RoundUp(bytes.size(), 128));
    uint8_t* in = inputs + used;
    std::copy(blocks.begin(), blocks.end(), in);
    used += blocks.size();
    core::BarrierAll();
    DataCopy(Local<uint8_t>(A1, address), Global<uint8_t>(in), blocks.size());
    core::BarrierAll();
    return Local<U>(A1, address);
  }

  LocalTensor<T> StageZn(const Matrix& matrix, int height, int width) {
    return Stage(Encode(kElementType<T>, matrix, Zn(height, kC0), height * width));
  }

  // Fills L0A or L0B with plain loads of fractals that the host has laid out.
  void Place(const LocalTensor<T>& dst, const Matrix& matrix, bool zz) {
    const int height = Up(matrix.rows, 16);
    const int width = Up(matrix.columns, kC0);
    const auto src = Stage(
        Encode(kElementType<T>, matrix, zz ? Zz(width, kC0) : Zn(height, kC0), height * width));
    LoadData(dst, src, {0, Parts(height * width, kFractal), 1, 0, 0, false, 0});
    core::BarrierAll();
  }
  void PlaceA(const Matrix& matrix) { Place(a, matrix, !is_3510() && matrix.rows > 1); }
  void PlaceB(const Matrix& matrix) { Place(b, Transposed(matrix), false); }

  // Runs `multiply`, then reads m x n values from L0C.
  Matrix Result(uint16_t m, uint16_t n, const std::function<void()>& multiply) {
    Sum* out = device.Upload(std::vector<Sum>(m * n));
    device.RunCube([&] {
      multiply();
      core::BarrierAll();
      Fixpipe(Global<Sum>(out), c, {n, m, Up(m, 16), n, false});
    });
    return Decode(kElementType<Sum>, out, m, n, RowMajor(n));
  }

  // Expects the product of the two matrices once `load` has put them in L0A and L0B.
  void ExpectProduct(const Matrix& left, const Matrix& right, const std::function<void()>& load,
                     MmadParams params = {}) {
    params.m = left.rows;
    params.n = right.columns;
    params.k = left.columns;
    EXPECT_EQ(Result(params.m, params.n,
                     [&] {
                       load();
                       core::BarrierAll();
                       Mmad(c, a, b, params);
                     }),
              left * right)
        << Name(kElementType<T>) << " on " << device.platform().name;
  }

  // The same, for a test of the load of one side.
  void ExpectA(const Matrix& left, const std::function<void()>& load, MmadParams params = {}) {
    const Matrix right = Matrix::Random(left.columns, 16);
    ExpectProduct(left, right, [&] { PlaceB(right), load(); }, params);
  }
  void ExpectB(const Matrix& right, const std::function<void()>& load) {
    const Matrix left = Matrix::Random(16, right.rows);
    ExpectProduct(left, right, [&] { PlaceA(left), load(); });
  }

  void ExpectFault(const std::string& text, const std::function<void()>& body) {
    ExpectFinding(device, models::KernelType::kCube, text, body);
  }

  TestDevice device;
  uint8_t* inputs = device.Upload(std::vector<uint8_t>(1 << 20));
  size_t used = 0;
  const LocalTensor<T> a = Local<T>(A2);
  const LocalTensor<T> b = Local<T>(B2);
  const LocalTensor<Sum> c = Local<Sum>(CO1);
};

}  // namespace aicsim::test
