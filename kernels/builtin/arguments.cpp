#include "kernels/builtin/arguments.h"

#include <fmt/core.h>

#include <set>

#include "isa/errors.h"
#include "kernels/builtin/array.h"
#include "sim/io/user_text.h"

namespace aicsim::builtin {
namespace {

// The spellings of Ascend C, operators, NumPy and PyTorch.
std::string ShortTypeName(const std::string& text) {
  static const std::map<std::string, std::string> kSpellings = {{"half", "f16"},
                                                                {"fp16", "f16"},
                                                                {"float16", "f16"},
                                                                {"bfloat16", "bf16"},
                                                                {"float", "f32"},
                                                                {"fp32", "f32"},
                                                                {"float32", "f32"},
                                                                {"int8", "i8"},
                                                                {"int16", "i16"},
                                                                {"int32", "i32"},
                                                                {"hifloat8", "hif8"},
                                                                {"fp8_e4m3fn", "f8e4m3"},
                                                                {"float8_e4m3fn", "f8e4m3"},
                                                                {"fp8_e5m2", "f8e5m2"},
                                                                {"float8_e5m2", "f8e5m2"},
                                                                {"f8_e4m3fn", "f8e4m3"},
                                                                {"f8_e5m2", "f8e5m2"},
                                                                {"f4_e2m1", "f4e2m1"},
                                                                {"f4_e1m2", "f4e1m2"},
                                                                {"fp4x2_e2m1", "f4e2m1"},
                                                                {"fp4x2_e1m2", "f4e1m2"},
                                                                {"float4_e2m1fn", "f4e2m1"},
                                                                {"float4_e1m2", "f4e1m2"}};
  const std::string lower = sim::Lower(sim::Trim(text));
  const auto spelling = kSpellings.find(lower);
  return spelling == kSpellings.end() ? lower : spelling->second;
}

}  // namespace

const Key& FindKey(const std::vector<Key>& keys, const std::string& name) {
  std::vector<std::string> names;
  for (const Key& key : keys) names.push_back(key.name);
  return keys[sim::FindName("key", name, names)];
}

Arguments::Arguments(const std::vector<Key>& keys, const std::vector<std::string>& assignments) {
  for (const Key& key : keys) values_[key.name] = {key.fallback};
  std::set<std::string> seen;
  for (const std::string& text : assignments) {
    const sim::Assignment assignment = sim::ParseAssignment(text);
    const Key& key = FindKey(keys, assignment.key);
    if (!seen.insert(key.name).second) throw InputError(key.name + " is given twice");
    const bool asks_for_default = (key.fallback == "auto" || key.fallback == "random") &&
                                  sim::Lower(assignment.value) == key.fallback;
    if (!asks_for_default) values_[key.name] = {assignment.value, true};
  }
}

bool Arguments::Given(const std::string& key) const { return values_.at(key).given; }

const std::string& Arguments::Text(const std::string& key) const { return values_.at(key).text; }

int64_t Arguments::Integer(const std::string& key, int64_t least, int64_t most) const {
  return sim::ParseInteger(Label(key), Text(key), least, most);
}

double Arguments::Number(const std::string& key, double least, double most) const {
  return sim::ParseNumber(key, Text(key), least, most);
}

bool Arguments::Bool(const std::string& key) const { return sim::ParseBool(key, Text(key)); }

size_t Arguments::Choice(const std::string& key, const std::vector<std::string>& names) const {
  return sim::FindName(key, Text(key), names);
}

isa::ElementType Arguments::Type(const std::string& key,
                                 const std::vector<isa::ElementType>& types) const {
  std::vector<std::string> names;
  for (const isa::ElementType type : types) names.emplace_back(Name(type));
  return types[sim::FindName(Label(key), ShortTypeName(Text(key)), names)];
}

std::vector<int64_t> Arguments::Integers(const std::string& key, size_t count, int64_t least,
                                         int64_t most) const {
  const std::vector<std::string> parts = sim::Split(Text(key), "xX,");
  if (parts.size() != count) {
    throw InputError(fmt::format("{} must be {} numbers with 'x' or ',' between them, not '{}'",
                                 key, count, Text(key)));
  }
  std::vector<int64_t> values;
  for (const std::string& part : parts) {
    values.push_back(sim::ParseInteger("each number of " + key, part, least, most));
  }
  return values;
}

void Arguments::Infer(const std::string& key, int64_t value, const std::string& source) {
  Infer(key, std::to_string(value), !Given(key) || Integer(key, 0, INT64_MAX) == value, source);
}

void Arguments::Infer(const std::string& key, isa::ElementType value, const std::string& source) {
  // NumPy has no bf16 or narrow floats, so they come as f32 or as raw bits. Run::Input checks them.
  const std::string wanted = ShortTypeName(Text(key));
  for (const isa::ElementTraits& traits : isa::kElementTraits) {
    if (Given(key) && wanted == traits.name && CanStandFor(value, traits.type)) return;
  }
  Infer(key, Name(value), !Given(key) || wanted == Name(value), source);
}

void Arguments::Infer(const std::string& key, const std::string& text, bool agrees,
                      const std::string& source) {
  Value& value = values_.at(key);
  if (!agrees) {
    throw InputError(
        fmt::format("{} is {}, but {} makes it {}", Label(key), value.text, source, text));
  }
  if (!value.given) value = {text, true, source};
}

std::string Arguments::Label(const std::string& key) const {
  const std::string& source = values_.at(key).source;
  return source.empty() ? key : fmt::format("{} (from {})", key, source);
}

}  // namespace aicsim::builtin
