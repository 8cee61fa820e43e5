// What stands behind a class that BEGIN_TILING_DATA_DEF declares. Its bytes are those of the plain
// struct with the same fields, so it holds nothing else.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace aicsim::op {

struct TilingStruct;

// SetDataPtr gives an object a home: from then on, what is written to the object goes there too.
void GiveHome(void* object, size_t bytes, void* home);
void WriteHome(const void* field, size_t bytes);
void LeaveHome(const void* object, size_t bytes);
// Reports a buffer that is too small, and then copies nothing.
void SaveTilingClass(void* buffer, size_t capacity, const void* object, size_t bytes);

}  // namespace aicsim::op

namespace optiling {

// Any tiling class, for functions that take one by reference.
class TilingDef {
 public:
  TilingDef(void* object, size_t bytes) : object_(object), bytes_(bytes) {}

  size_t GetDataSize() const { return bytes_; }
  void SaveToBuffer(void* pdata, size_t capacity) const {
    aicsim::op::SaveTilingClass(pdata, capacity, object_, bytes_);
  }
  void SetDataPtr(void* dataPtr) { aicsim::op::GiveHome(object_, bytes_, dataPtr); }

 private:
  void* object_;
  size_t bytes_;
};

}  // namespace optiling

namespace aicsim::op {

template <class Data>
class TilingClass {
 public:
  // The padding reaches the kernel too.
  TilingClass() { std::memset(static_cast<void*>(this), 0, sizeof(Data)); }
  TilingClass(const TilingClass&) = default;
  TilingClass& operator=(const TilingClass&) = default;
  ~TilingClass() { LeaveHome(this, sizeof(Data)); }

  size_t GetDataSize() const { return sizeof(Data); }
  void SaveToBuffer(void* pdata, size_t capacity) const {
    SaveTilingClass(pdata, capacity, this, sizeof(Data));
  }
  void SetDataPtr(void* dataPtr) { GiveHome(this, sizeof(Data), dataPtr); }

  // The vendor's classes derive from it, which here would add to their bytes.
  operator optiling::TilingDef&() {
    thread_local optiling::TilingDef view(nullptr, 0);
    return view = {this, sizeof(Data)};
  }
};

// Each field's macro declares an overload of AicsimDescribe for the field's number.
template <int kNumber>
struct FieldNumber {};

using DescribeTilingClass = void (*)(TilingStruct& layout);

void NameTilingClass(TilingStruct& layout, const char* name, size_t bytes);
void AddTilingField(TilingStruct& layout, const char* type, const char* name, size_t offset,
                    size_t bytes, size_t count, DescribeTilingClass nested);
bool RegisterTilingClass(const char* op_type, DescribeTilingClass describe);

template <class Data, int... kNumbers>
void DescribeFields(TilingStruct& layout, std::integer_sequence<int, kNumbers...>) {
  // A list, since a fold nests too deeply for a class with hundreds of fields.
  [[maybe_unused]] const int done[] = {
      0, (Data::AicsimDescribe(FieldNumber<kNumbers>(), layout), 0)...};
}

template <class Data>
void Describe(TilingStruct& layout) {
  NameTilingClass(layout, Data::AicsimName(), sizeof(Data));
  DescribeFields<Data>(layout, std::make_integer_sequence<int, Data::kAicsimFields>());
}

// Null for any other type, such as a plain struct of the library.
template <class Data, class = void>
inline constexpr DescribeTilingClass kDescriberOf = nullptr;
template <class Data>
inline constexpr DescribeTilingClass kDescriberOf<Data, std::void_t<typename Data::AicsimSelf>> =
    Describe<Data>;

}  // namespace aicsim::op
