// Layout and TensorTrait: a tensor's shape and strides as nested tuples, known at compile time or
// not.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/api/ascendc/standard_library.h"
#include "kernels/api/ascendc/tensor.h"

namespace AscendC {

template <class... Ts>
using Shape = std::tuple<Ts...>;
template <class... Ts>
using Stride = std::tuple<Ts...>;
template <class... Ts>
using Coord = std::tuple<Ts...>;

template <class... Ts>
constexpr Shape<Ts...> MakeShape(const Ts&... t) {
  return {t...};
}
template <class... Ts>
constexpr Stride<Ts...> MakeStride(const Ts&... t) {
  return {t...};
}
template <class... Ts>
constexpr Coord<Ts...> MakeCoord(const Ts&... t) {
  return {t...};
}

}  // namespace AscendC

namespace aicsim::ascendc {

// Calls visit(extent, stride) for each leaf of a shape, the fastest axis first.
template <class Shape, class Stride, class Visit>
constexpr void ForEachAxis(const Shape& shape, const Stride& stride, Visit&& visit) {
  if constexpr (AscendC::Std::is_tuple_v<Shape>) {
    [&]<size_t... kAxis>(std::index_sequence<kAxis...>) {
      (ForEachAxis(std::get<kAxis>(shape), std::get<kAxis>(stride), visit), ...);
    }(std::make_index_sequence<std::tuple_size_v<Shape>>());
  } else {
    visit(static_cast<size_t>(shape), static_cast<size_t>(stride));
  }
}

}  // namespace aicsim::ascendc

namespace AscendC {

// A plain number in place of a tuple counts through the axes of that tuple.
template <class T, class U, class S>
constexpr size_t Crd2Idx(const T& coord, const U& shape, const S& stride) {
  if constexpr (Std::is_tuple_v<T>) {
    return [&]<size_t... kAxis>(std::index_sequence<kAxis...>) {
      return (Crd2Idx(std::get<kAxis>(coord), std::get<kAxis>(shape), std::get<kAxis>(stride)) +
              ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    size_t rest = coord;
    size_t offset = 0;
    size_t past_last = 0;
    aicsim::ascendc::ForEachAxis(shape, stride, [&](size_t extent, size_t step) {
      offset += rest % extent * step;
      rest /= extent;
      past_last = extent * step;
    });
    return offset + rest * past_last;
  }
}

template <class ShapeType, class StrideType>
class Layout {
  template <size_t... kAxis, class Tuple>
  static constexpr auto Select(const Tuple& tuple) {
    if constexpr (sizeof...(kAxis) == 0) {
      return tuple;
    } else {
      return std::make_tuple(std::get<kAxis>(tuple)...);
    }
  }

 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  constexpr Layout layout() const { return *this; }
  template <size_t... kAxis>
  constexpr auto GetShape() const {
    return Select<kAxis...>(shape_);
  }
  template <size_t... kAxis>
  constexpr auto GetStride() const {
    return Select<kAxis...>(stride_);
  }

  // The elements that a buffer needs to hold this layout.
  constexpr uint32_t GetSize() const {
    size_t size = 0;
    aicsim::ascendc::ForEachAxis(
        shape_, stride_, [&](size_t extent, size_t step) { size = Std::max(size, extent * step); });
    return static_cast<uint32_t>(size);
  }

  template <class CoordType>
  constexpr size_t operator()(const CoordType& coord) const {
    return Crd2Idx(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class T, class U>
constexpr Layout<T, U> MakeLayout(const T& shape, const U& stride) {
  return {shape, stride};
}

template <class T, class U, class S>
constexpr size_t Crd2Idx(const T& coord, const Layout<U, S>& layout) {
  return layout(coord);
}

template <class T>
struct is_layout : std::false_type {};
template <class T, class U>
struct is_layout<Layout<T, U>> : std::true_type {};
template <class T>
inline constexpr bool is_layout_v = is_layout<T>::value;

template <class T, TPosition pos = TPosition::GM, class LayoutType = Layout<Shape<>, Stride<>>>
class TensorTrait {
 public:
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = pos;

  constexpr TensorTrait(const LayoutType& t = {}) : layout_(t) {}

  constexpr LayoutType& GetLayout() { return layout_; }
  constexpr const LayoutType& GetLayout() const { return layout_; }
  constexpr void SetLayout(const LayoutType& t) { layout_ = t; }
  constexpr auto GetShape() const { return layout_.GetShape(); }
  constexpr auto GetStride() const { return layout_.GetStride(); }

 private:
  LayoutType layout_;
};

template <class T, TPosition pos, class LayoutType>
constexpr TensorTrait<T, pos, LayoutType> MakeTensorTrait(const LayoutType& t) {
  return t;
}

template <class T>
struct is_tensorTrait : std::bool_constant<!std::is_same_v<T, PrimT<T>>> {};
template <class T>
inline constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

template <class T, TPosition pos, class LayoutType>
class BaseTensorTraitTensor<TensorTrait<T, pos, LayoutType>> {
  using Trait = TensorTrait<T, pos, LayoutType>;

 public:
  Trait& GetTensorTrait() { return trait_; }
  const Trait& GetTensorTrait() const { return trait_; }
  void SetTensorTrait(const Trait& newTrait) { trait_ = newTrait; }
  const LayoutType& GetLayout() const { return trait_.GetLayout(); }
  auto GetShape() const { return trait_.GetShape(); }
  auto GetStride() const { return trait_.GetStride(); }

 private:
  Trait trait_;
};

}  // namespace AscendC
