#include "tools/operators/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "kernels/builtin/array_file.h"
#include "sim/io/user_text.h"

namespace aicsim::operators {
namespace {

constexpr size_t kMostAxes = 25;  // Of the vendor's shapes.

std::string_view WithoutBrackets(std::string_view text) {
  text = sim::Trim(text);
  const bool has_them = text.starts_with('[') && text.ends_with(']');
  return has_them ? sim::Trim(text.substr(1, text.size() - 2)) : text;
}

std::vector<std::string> Items(std::string_view text) {
  text = WithoutBrackets(text);
  return text.empty() ? std::vector<std::string>() : sim::Split(text, ",");
}

std::optional<double> ToValue(std::string_view text) {
  const std::string word = sim::Lower(sim::Trim(text));
  if (word == "true" || word == "false") return word == "true";
  if (word == "inf" || word == "-inf") return word == "inf" ? INFINITY : -INFINITY;
  return word == "nan" ? NAN : sim::ToNumber(word);
}

double ParseValue(std::string_view text) {
  const std::optional<double> value = ToValue(text);
  if (!value) throw InputError(fmt::format("'{}' is not a number", text));
  return *value;
}

// Other forms of a number go through a double, which has only 53 bits.
template <class Integer>
std::optional<Integer> ToExact(std::string_view text) {
  text = sim::Trim(text);
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

template <class Integer>
void SetExactly(const std::vector<std::string>& items, HostTensor& tensor) {
  for (size_t i = 0; i < items.size(); ++i) {
    const std::optional<Integer> exact = ToExact<Integer>(items[i]);
    const int64_t least = std::is_signed_v<Integer> ? INT64_MIN : 0;
    const Integer value = exact ? *exact : sim::ParseInteger("a value", items[i], least, INT64_MAX);
    std::memcpy(&tensor.bytes()[i * sizeof(value)], &value, sizeof(value));
  }
}

bool IsShape(std::string_view text) {
  return text.find_first_not_of("0123456789xX,^_-e ") == std::string_view::npos;
}

builtin::Shape ParseShape(std::string_view text) {
  builtin::Shape shape;
  if (sim::Trim(text).empty()) return shape;
  for (const std::string& size : sim::Split(text, "xX,"))
    shape.push_back(sim::ParseInteger("a size", size, 0, builtin::kMaxElements));
  if (shape.size() > kMostAxes) throw InputError(fmt::format("it has over {} axes", kMostAxes));
  return shape;
}

// Up to the first colon, and after it.
std::pair<std::string_view, std::optional<std::string_view>> Cut(std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {text, std::nullopt};
  return {text.substr(0, colon), text.substr(colon + 1)};
}

// From a range, as in "0..8", or from a raw file.
void Fill(HostTensor& tensor, std::string_view source, uint64_t seed) {
  if (const size_t dots = source.find(".."); dots != std::string_view::npos) {
    const std::optional<double> least = sim::ToNumber(source.substr(0, dots));
    const std::optional<double> most = sim::ToNumber(source.substr(dots + 2));
    if (least && most && *least >= *most) throw InputError("its range is empty");
    if (least && most) return tensor.FillRandom(seed, *least, *most);
  }
  const builtin::ArrayFile file(source);
  if (file.header() || file.data_bytes() != tensor.bytes().size()) {
    throw InputError(fmt::format("{} is not the {} raw bytes of {}", source, tensor.bytes().size(),
                                 Describe(tensor.array())));
  }
  file.ReadInto(tensor.bytes().data());
}

struct AttributeParser {
  const std::string& name;
  std::string_view text;

  void operator()(bool& value) const { value = sim::ParseBool(name, sim::Trim(text)); }
  void operator()(int64_t& value) const {
    const std::optional<int64_t> exact = ToExact<int64_t>(text);
    value = exact ? *exact : sim::ParseInteger(name, text, INT64_MIN, INT64_MAX);
  }
  void operator()(float& value) const {
    value = static_cast<float>(sim::At(name, [&] { return ParseValue(text); }));
  }
  void operator()(std::string& value) const { value = text; }
  template <class Item>
  void operator()(std::vector<Item>& list) const {
    list.clear();
    for (const std::string& part : Items(text)) {
      Item item{};
      AttributeParser{name, part}(item);
      list.push_back(item);
    }
  }
  void operator()(std::vector<std::vector<int64_t>>& lists) const {
    lists.clear();
    if (WithoutBrackets(text).empty()) return;
    for (const std::string& part : sim::Split(text, ";"))
      AttributeParser{name, part}(lists.emplace_back());
  }
};

struct AttributePrinter {
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
  template <class Item>
  std::string operator()(const std::vector<Item>& list) const {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const Item& item : list) items.push_back((*this)(item));
    return list.empty() ? "[]" : sim::Join(items, std::is_arithmetic_v<Item> ? "," : ";");
  }
};

}  // namespace

bool IsBareList(std::string_view text) {
  return !sim::Trim(text).empty() && std::ranges::all_of(Items(text), [](const std::string& item) {
    return ToValue(item).has_value();
  });
}

HostTensor ParseList(std::string_view text, ge::DataType type) {
  const std::vector<std::string> items = Items(text);
  HostTensor tensor(type, {std::ssize(items)});
  if (type == ge::DT_INT64) {
    SetExactly<int64_t>(items, tensor);
  } else if (type == ge::DT_UINT64) {
    SetExactly<uint64_t>(items, tensor);
  } else {
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(), ParseValue);
    tensor.SetValues(values);
  }
  return tensor;
}

std::optional<op::Tensor> ParseTypeAndShape(std::string_view text) {
  const auto [name, rest] = Cut(text);
  const std::optional<ge::DataType> type = TypeNamed(name);
  if (!type || !rest || !IsShape(*rest)) return std::nullopt;
  return op::Tensor{*type, ParseShape(*rest)};
}

HostTensor ParseTensor(std::string_view text, uint64_t seed) {
  if (IsBareList(text)) return ParseList(text, ge::DT_DOUBLE);
  const auto [name, rest] = Cut(text);
  const std::optional<ge::DataType> type = TypeNamed(name);
  if (!type || !rest) {
    std::error_code error;
    if (!std::filesystem::exists(text, error) && !sim::Lower(text).ends_with(".npy")) {
      throw InputError(fmt::format(
          "'{}' is neither a file, nor a type and shape such as f16:8x64, nor a list of values",
          text));
    }
    return HostTensor::FromNpy(text);
  }
  if (sim::Trim(*rest).starts_with('[')) return ParseList(*rest, *type);
  const auto [shape, source] = Cut(*rest);
  if (!IsShape(shape)) return HostTensor::FromNpy(*rest, type);
  HostTensor tensor(*type, ParseShape(shape));
  if (source) {
    Fill(tensor, *source, seed);
  } else {
    tensor.FillRandom(seed);
  }
  return tensor;
}

void ParseAttribute(const std::string& name, std::string_view text, op::AttributeValue& value) {
  std::visit(AttributeParser{name, text}, value);
}

std::string TextOf(const op::AttributeValue& value) {
  return std::visit(AttributePrinter(), value);
}

op::AttributeValue ParseTypedAttribute(const std::string& name, std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos)
    throw InputError(name + " takes TYPE:VALUE, such as integer:4");
  const std::vector<op::AttributeValue> values = {
      false, int64_t{0}, 0.0F, std::string(), std::vector<int64_t>(), std::vector<float>()};
  std::vector<std::string> types(values.size());
  std::ranges::transform(values, types.begin(), TypeOf);
  op::AttributeValue value =
      values[sim::FindName("type of attribute", text.substr(0, colon), types)];
  ParseAttribute(name, text.substr(colon + 1), value);
  return value;
}

const char* TypeOf(const op::AttributeValue& value) {
  constexpr std::array kNames = {"bool",  "integer",  "float",  "string",
                                 "bools", "integers", "floats", "lists of integers"};
  static_assert(kNames.size() == std::variant_size_v<op::AttributeValue>);
  return kNames[value.index()];
}

}  // namespace aicsim::operators
