// Runs vector calls on a UB whose bytes a test sets and reads from the host, with plain scalar
// references for rounding. Auto-sync is off, so a call must order its own steps.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/vector/api.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

using isa::ElementType;
using Real = long double;  // Holds every value of every element type.

// The nearest value of a float type or, saturating, of an integer type.
Real RoundTo(ElementType type, Real value, AscendC::RoundMode mode = AscendC::RoundMode::CAST_RINT);

// One of the bench's areas of UB, with a type.
struct Area {
  uint32_t address;
  ElementType type;
};

inline constexpr uint32_t kAreaBytes = 24 * 1024;
inline constexpr uint32_t kAreas = 7;

template <class T>
struct TensorAt : Area, AscendC::LocalTensor<T> {
  explicit TensorAt(uint32_t number)
      : Area{number * kAreaBytes, ascendc::kElementType<T>},
        AscendC::LocalTensor<T>(AscendC::TPosition::VECCALC, number * kAreaBytes,
                                kAreaBytes * 8 / Bits(ascendc::kElementType<T>)) {}
  using AscendC::LocalTensor<T>::operator=;
};

class UbBench {
 public:
  explicit UbBench(const char* platform = k2201);

  Real Get(Area area, size_t index) const;
  // Rounds a float, and wraps an integer.
  void Set(Area area, size_t index, Real value);
  // Seeded and uniform, over the whole area.
  void Fill(Area area, Real least, Real most);
  std::vector<Real> Values(Area area, size_t count, size_t first = 0) const;

  // Returns the findings, as Summarize words them.
  std::string Try(const std::function<void()>& body);
  void Run(const std::function<void()>& body) { EXPECT_EQ(Try(body), ""); }

  // After Expect, the next Check fails if any other element of `area` differs from before the run.
  void Expect(Area area, size_t index, Real value, Real tolerance = 0);
  void Check(Area area, const std::function<void()>& body);

  TestDevice& device() { return device_; }
  // Of the latest run that ended.
  models::Cycles vector_busy() const { return vector_busy_; }

 private:
  struct Expectation {
    size_t index;
    Real value;
    Real tolerance;
  };

  TestDevice device_;
  models::Cycles vector_busy_ = 0;
  std::vector<uint8_t> bytes_;
  std::vector<Expectation> expected_;
  std::mt19937_64 random_{7};
};

// Whether the findings hold this text.
testing::AssertionResult Mentions(const std::string& findings, const std::string& text);

}  // namespace aicsim::test
