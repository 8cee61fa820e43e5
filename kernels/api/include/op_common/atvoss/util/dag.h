// atvoss builds kernels for register-based vector units from graphs of types. Without a checkout
// of opbase, aicsim only declares its words: tilings for other chips include such graphs too.
#pragma once

#include <cstdint>

namespace Ops::Base {

enum class MemLevel : uint8_t { LEVEL_0, LEVEL_1, LEVEL_2 };

// clang-format off
template <class...> struct Bind;
template <class...> struct DAGSch;
template <class...> struct Elems;
template <MemLevel = MemLevel::LEVEL_0, bool = false> struct MemOptCfg;

namespace Placeholder {
template <int = 0> struct ScalarAttr;
template <class, int, class = void> struct Var;
template <class...> struct In0;
template <class...> struct In1;
template <class...> struct In2;
template <class...> struct In3;
template <class...> struct In4;
template <class...> struct In5;
template <class...> struct In6;
template <class...> struct In7;
template <class...> struct In8;
template <class...> struct In9;
template <class...> struct In10;
template <class...> struct In11;
template <class...> struct Out0;
template <class...> struct Out1;
template <class...> struct Out2;
template <class...> struct Out3;
template <class...> struct Out4;
template <class...> struct Out5;
template <class...> struct Out6;
template <class...> struct Out7;
template <class...> struct Out8;
template <class...> struct Out9;
}  // namespace Placeholder

namespace Vec {
template <class, class, int...> struct ElemwiseUnaryOP {};
template <class, class, class, int...> struct ElemwiseBinaryOP {};
template <class, class, class, class, int...> struct ElemwiseTernaryOP {};
template <class, class, int...> struct Cast;
template <class, class, int...> struct Compare;
template <class, class, int...> struct Select;
template <class, class, int...> struct Sqrt0ULP;
template <class, int...> struct Abs;
template <class, int...> struct Add;
template <class, int...> struct Adds;
template <class, int...> struct And;
template <class, int...> struct Ands;
template <class, int...> struct AtanPolyApprox;
template <class, int...> struct Axpy;
template <class, int...> struct Brc;
template <class, int...> struct Copy;
template <class, int...> struct CopyIn;
template <class, int...> struct CopyInBrc;
template <class, int...> struct CopyOut;
template <class, int...> struct Cos;
template <class, int...> struct Div;
template <class, int...> struct DivHighPrecision;
template <class, int...> struct Divs;
template <class, int...> struct Duplicate;
template <class, int...> struct Erf;
template <class, int...> struct Erfc;
template <class, int...> struct Exp;
template <class, int...> struct Fmod;
template <class, int...> struct FmodHighPrecision;
template <class, int...> struct FusedMulAdd;
template <class, int...> struct LeakyRelu;
template <class, int...> struct Log;
template <class, int...> struct Max;
template <class, int...> struct Maxs;
template <class, int...> struct Min;
template <class, int...> struct Mins;
template <class, int...> struct Mul;
template <class, int...> struct Muls;
template <class, int...> struct Not;
template <class, int...> struct Or;
template <class, int...> struct Ors;
template <class, int...> struct Power;
template <class, int...> struct Reciprocal;
template <class, int...> struct ReduceMaxOp;
template <class, int...> struct ReduceMinOp;
template <class, int...> struct ReduceProdOp;
template <class, int...> struct ReduceSumOp;
template <class, int...> struct Relu;
template <class, int...> struct Sin;
template <class, int...> struct Sqrt;
template <class, int...> struct Sub;
template <class, int...> struct Subs;
template <class, int...> struct Truncate;
}  // namespace Vec
// clang-format on

}  // namespace Ops::Base

#define MAKE_CONST(type, value) type
