#include "kernels/api/simt/math.h"

#include <boost/math/special_functions/cos_pi.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/sin_pi.hpp>
#include <cmath>
#include <numbers>

namespace aicsim::simt {
namespace {

namespace policies = boost::math::policies;
// Outside its domain a function gives NaN, and at a pole infinity.
constexpr policies::policy<policies::domain_error<policies::ignore_error>,
                           policies::overflow_error<policies::ignore_error>,
                           policies::promote_double<false>>
    kQuiet;

double SinPi(double x) {
  return std::isfinite(x) ? boost::math::sin_pi(std::fmod(x, 2), kQuiet) : NAN;
}
double CosPi(double x) {
  return std::isfinite(x) ? boost::math::cos_pi(std::fmod(x, 2), kQuiet) : NAN;
}
double ErfcInverse(double x) { return std::isnan(x) ? x : boost::math::erfc_inv(x, kQuiet); }

double BesselI(int order, double x) {
  constexpr double kOverflows = 100;  // A float, that is.
  return std::abs(x) > kOverflows ? INFINITY : std::cyl_bessel_i(order, std::abs(x));
}

}  // namespace

float BesselJ(int order, float x) { return ::jnf(order, x); }
float BesselY(int order, float x) { return ::ynf(order, x); }

namespace built_in {

float sinpif(float x) { return static_cast<float>(SinPi(x)); }
float cospif(float x) { return static_cast<float>(CosPi(x)); }
float tanpif(float x) { return static_cast<float>(SinPi(x) / CosPi(x)); }

float erfinvf(float x) {
  return std::isnan(x) ? x : static_cast<float>(boost::math::erf_inv(double{x}, kQuiet));
}
float erfcinvf(float x) { return static_cast<float>(ErfcInverse(x)); }

float erfcxf(float x) {
  // Here erfc nears the least double, and three terms of the asymptotic series are enough.
  constexpr double kLarge = 25;
  const double wide = x;
  if (wide < kLarge) return static_cast<float>(std::exp(wide * wide) * std::erfc(wide));
  const double term = 0.5 / (wide * wide);
  return static_cast<float>(std::numbers::inv_sqrtpi / wide * (1 - term + 3 * term * term));
}

float normcdff(float x) { return static_cast<float>(std::erfc(-x / std::numbers::sqrt2) / 2); }
float normcdfinvf(float x) {
  return static_cast<float>(-std::numbers::sqrt2 * ErfcInverse(2.0 * x));
}

float cyl_bessel_i0f(float x) { return static_cast<float>(BesselI(0, x)); }
float cyl_bessel_i1f(float x) { return std::copysign(static_cast<float>(BesselI(1, x)), x); }

}  // namespace built_in
}  // namespace aicsim::simt
