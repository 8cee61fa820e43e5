// From a tiling key to an instance of the kernel's template, at compile time.
//
// Define ASCENDC_TPL_KERNEL and include this header, then the kernel's source. After that:
//
//   AICSIM_TPL_CALL(name, key, x, y, workspace, tiling);
//       calls name<the key's arguments>(x, ...), or name(x, ...) if the source declares none.
//   aicsim::op::tpl::kSelection<key>
//       is what ASCENDC_TPL_SEL says about the key: its kernel type and its tiling structure.
#pragma once

#include <utility>

#include "graph/c_types.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/operator/template_key.h"

template <int kDataType>
struct TypeFromId {
  using type = void;
};

#define AICSIM_TYPE_FROM_ID(id, Type) \
  template <>                         \
  struct TypeFromId<id> {             \
    using type = Type;                \
  }
AICSIM_TYPE_FROM_ID(C_DT_FLOAT, float);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT16, half);
AICSIM_TYPE_FROM_ID(C_DT_BF16, bfloat16_t);
AICSIM_TYPE_FROM_ID(C_DT_DOUBLE, double);
AICSIM_TYPE_FROM_ID(C_DT_BOOL, bool);
AICSIM_TYPE_FROM_ID(C_DT_INT4, AscendC::int4b_t);
AICSIM_TYPE_FROM_ID(C_DT_INT8, int8_t);
AICSIM_TYPE_FROM_ID(C_DT_INT16, int16_t);
AICSIM_TYPE_FROM_ID(C_DT_INT32, int32_t);
AICSIM_TYPE_FROM_ID(C_DT_INT64, int64_t);
AICSIM_TYPE_FROM_ID(C_DT_UINT8, uint8_t);
AICSIM_TYPE_FROM_ID(C_DT_UINT16, uint16_t);
AICSIM_TYPE_FROM_ID(C_DT_UINT32, uint32_t);
AICSIM_TYPE_FROM_ID(C_DT_UINT64, uint64_t);
#ifdef AICSIM_HAS_NARROW_FLOATS
AICSIM_TYPE_FROM_ID(C_DT_HIFLOAT8, hifloat8_t);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT8_E4M3FN, fp8_e4m3fn_t);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT8_E5M2, fp8_e5m2_t);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT8_E8M0, fp8_e8m0_t);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT4_E2M1, fp4x2_e2m1_t);
AICSIM_TYPE_FROM_ID(C_DT_FLOAT4_E1M2, fp4x2_e1m2_t);
#endif
#undef AICSIM_TYPE_FROM_ID

namespace aicsim::op::tpl {

// The source may declare and select in any namespace, so both are found through a friend.
template <class Tag>
struct Slot {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wnon-template-friend"
  friend constexpr auto Content(Slot);
#pragma GCC diagnostic pop
};
template <class Tag, auto kContent>
struct Fill : Slot<Tag> {
  friend constexpr auto Content(Slot<Tag>) { return kContent; }
};
// The key only puts the look-up off until the source has been read.
template <class Tag, uint64_t>
struct Later : Slot<Tag> {};
template <class Tag, uint64_t kKey>
concept Filled = requires { Content(Later<Tag, kKey>{}); };

struct Declared;
struct Selected;

template <uint64_t kKey>
constexpr Parameters ParametersOf() {
  if constexpr (Filled<Declared, kKey>) return *Content(Later<Declared, kKey>{});
  return {};
}

struct Selection {
  bool found = false;
  int kernel_type = -1;  // An ASCENDC_TPL_AIV_ONLY or the like, where the selection has one.
  const char* tiling_struct = nullptr;  // As the source spells it.
};

// The runs of digits in a text. The vendor's build reads a selection so, and passes over the rest,
// even a name that nothing declares.
class Numbers {
 public:
  constexpr explicit Numbers(const char* text) {
    for (bool within = false; *text != '\0'; ++text) {
      const bool is_digit = '0' <= *text && *text <= '9';
      if (is_digit && !within) values_[count_++] = 0;
      if (is_digit) values_[count_ - 1] = values_[count_ - 1] * 10 + (*text - '0');
      within = is_digit;
    }
  }
  constexpr std::span<const uint64_t> all() const { return {values_, count_}; }

 private:
  uint64_t values_[512];
  size_t count_ = 0;
};

// ASCENDC_TPL_SEL becomes calls of this. They return a number to put a plus before, because sources
// may leave out the commas between them.
class Selector {
 public:
  constexpr Selector(Parameters parameters, uint64_t key) {
    for (const Parameter& parameter : parameters) {
      arguments_[count_] = Decode(parameters, key, count_);
      if (parameter.kind == Kind::kKernelType) open_.kernel_type = arguments_[count_];
      ++count_;
    }
    blank_ = open_;
  }

  constexpr int OneOf(std::initializer_list<uint64_t> values) { return Match(values); }
  constexpr int OneOfText(const char* text) { return open_.found ? Match(Numbers(text).all()) : 0; }
  constexpr int OneOfIntegers(const char* text) {
    if (!open_.found) return 0;
    open_.found = Integers{Numbers(text).all()}.IndexOf(arguments_[next_]) != kInvalidKey;
    return ++next_;
  }
  constexpr int KernelType(std::initializer_list<int> types) {
    return open_.kernel_type = *types.begin();
  }
  constexpr int TilingStruct(const char* name) {
    open_.tiling_struct = name;
    return 0;
  }
  constexpr int Close(std::initializer_list<int> /*entries*/) {
    if (open_.found && !chosen_.found) chosen_ = open_;
    open_ = blank_;
    return next_ = 0;
  }

  constexpr Selection chosen() const { return chosen_; }

 private:
  constexpr int Match(std::span<const uint64_t> values) {
    bool listed = false;
    for (const uint64_t value : values) listed |= value == arguments_[next_];
    open_.found &= listed;
    return ++next_;
  }

  uint64_t arguments_[65] = {};  // Each takes a bit at least.
  int count_ = 0;
  int next_ = 0;
  Selection open_ = {.found = true};
  Selection blank_;
  Selection chosen_;
};

template <uint64_t kKey>
inline constexpr Selection kSelection = [] {
  Selector selector(ParametersOf<kKey>(), kKey);
  if constexpr (Filled<Selected, kKey>) Content(Later<Selected, kKey>{})(selector);
  return selector.chosen();
}();

template <uint64_t kKey, size_t kIndex>
inline constexpr uint64_t kArgument = Decode(ParametersOf<kKey>(), kKey, kIndex);
template <uint64_t kKey, size_t kIndex>
using TypeArgument = typename TypeFromId<kArgument<kKey, kIndex>>::type;

// No pack holds both types and values, so the arguments are cut into runs: values in the even ones,
// and types in the odd ones.
inline constexpr size_t kRuns = 7;

constexpr size_t RunStart(Parameters parameters, size_t run) {
  size_t index = 0;
  for (size_t passed = 0; passed < run; ++passed) {
    while (index < parameters.size() &&
           (parameters.begin()[index].kind == Kind::kType) == (passed % 2 == 1)) {
      ++index;
    }
  }
  return index;
}

template <uint64_t kKey, size_t kRun>
constexpr auto Run() {
  constexpr size_t kStart = RunStart(ParametersOf<kKey>(), kRun);
  return []<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return std::index_sequence<kStart + kIndex...>{};
  }(std::make_index_sequence<RunStart(ParametersOf<kKey>(), kRun + 1) - kStart>{});
}

template <uint64_t kKey, class Plain, class Instance, class... Arguments>
void Call(Plain plain, Instance instance, Arguments... arguments) {
  if constexpr (Filled<Declared, kKey>) {
    static_assert(kSelection<kKey>.found, "no ASCENDC_TPL_ARGS_SEL lists the tiling's key");
    static_assert(RunStart(ParametersOf<kKey>(), kRuns) == ParametersOf<kKey>().size(),
                  "types and values alternate too often in ASCENDC_TPL_ARGS_DECL");
    instance(Run<kKey, 0>(), Run<kKey, 1>(), Run<kKey, 2>(), Run<kKey, 3>(), Run<kKey, 4>(),
             Run<kKey, 5>(), Run<kKey, 6>(), arguments...);
  } else {
    plain(arguments...);
  }
}

}  // namespace aicsim::op::tpl

#define AICSIM_TPL_CALL(kernel, key, ...)                                                    \
  ::aicsim::op::tpl::Call<key>(                                                              \
      [](auto... arguments) { kernel(arguments...); },                                       \
      []<size_t... k0, size_t... k1, size_t... k2, size_t... k3, size_t... k4, size_t... k5, \
         size_t... k6>(std::index_sequence<k0...>, std::index_sequence<k1...>,               \
                       std::index_sequence<k2...>, std::index_sequence<k3...>,               \
                       std::index_sequence<k4...>, std::index_sequence<k5...>,               \
                       std::index_sequence<k6...>, auto... arguments) {                      \
        using ::aicsim::op::tpl::kArgument, ::aicsim::op::tpl::TypeArgument;                 \
        kernel<kArgument<key, k0>..., TypeArgument<key, k1>..., kArgument<key, k2>...,       \
               TypeArgument<key, k3>..., kArgument<key, k4>..., TypeArgument<key, k5>...,    \
               kArgument<key, k6>...>(arguments...);                                         \
      } __VA_OPT__(, ) __VA_ARGS__)
