// A built-in's inputs and outputs in device memory.
#include <fmt/core.h>

#include <cmath>

#include "isa/errors.h"
#include "isa/simd/convert.h"
#include "kernels/builtin/array_file.h"
#include "kernels/builtin/builtin.h"
#include "sim/io/user_text.h"

namespace aicsim::builtin {
namespace {

using isa::ElementType;

std::vector<uint8_t> NarrowExactly(const std::string& key, const Array& from, ElementType type) {
  const size_t count = from.count();
  const auto* values = reinterpret_cast<const float*>(from.data);
  std::vector<uint8_t> narrowed(Bytes(type, count));
  std::vector<float> back(count);
  isa::simd::Narrow(type, values, narrowed.data(), count);
  isa::simd::Widen(type, narrowed.data(), back.data(), count);
  for (size_t i = 0; i < count; ++i) {
    if (back[i] == values[i] || (std::isnan(values[i]) && std::isnan(back[i]))) continue;
    throw InputError(
        fmt::format("input {0} holds {1}, which is not a {2} value; round the array to {2} first",
                    key, values[i], Name(type)));
  }
  return narrowed;
}

void CopyInput(const std::string& key, Array from, const Array& to) {
  std::vector<uint8_t> narrowed;
  if (from.type == ElementType::kF32 && to.type != ElementType::kF32) {
    narrowed = NarrowExactly(key, from, to.type);
    from.data = narrowed.data();
  } else if (from.type == ElementType::kU8 && Bits(to.type) == 4) {
    narrowed.resize(to.bytes());
    sim::At("input " + key,
            [&] { SetCodes(from.data, {to.type, from.shape, from.order, narrowed.data()}); });
    from.data = narrowed.data();
  }
  from.type = to.type;
  CopyElements(from, to);
}

void RequireFit(const std::string& source, const Array& brought, const Array& wanted) {
  const bool type_fits = brought.type == wanted.type || CanStandFor(brought.type, wanted.type);
  if (type_fits && Squeezed(brought.shape) == Squeezed(wanted.shape)) return;
  throw InputError(
      fmt::format("{} is {}, where {} is needed", source, Describe(brought), Describe(wanted)));
}

}  // namespace

Run::Run(const std::vector<Key>& keys, const Request& request, sim::Session& session)
    : request_(request), session_(session), arguments_(keys, request.assignments) {
  std::vector<std::string> inputs;
  for (const Key& key : keys) {
    if (key.fallback == "random") inputs.push_back(key.name);
  }
  for (const auto& [key, array] : request.arrays) {
    if (inputs[sim::FindName("input", key, inputs)] != key || arguments_.Given(key)) {
      throw InputError(fmt::format("give input {} once, in lower case", key));
    }
  }
}

std::optional<Array> Run::Peek(const std::string& key) const {
  if (request_.arrays.contains(key)) return request_.arrays.at(key);
  if (!arguments_.Given(key)) return std::nullopt;
  const std::optional<Array> header = ArrayFile(arguments_.Text(key)).header();
  if (header && header->meaning != Meaning::kPlain && header->meaning != Meaning::kCodes) {
    throw InputError(fmt::format(
        "cannot read {}: AI Cores have no type {}{}; {}", arguments_.Text(key), TypeName(*header),
        header->meaning == Meaning::kF64 ? " (float64)" : "", kConversionHint));
  }
  return header;
}

void Run::InferFrom(const std::string& key, const std::string& type_key,
                    const std::vector<std::string>& shape_keys) {
  const std::optional<Array> input = Peek(key);
  if (!input) return;
  if (input->shape.size() != shape_keys.size()) {
    throw InputError(fmt::format("{} is {}, where the shape [{}] is needed", Source(key),
                                 Describe(*input), sim::Join(shape_keys, ", ")));
  }
  if (input->meaning == Meaning::kCodes && !arguments_.Given(type_key)) {
    throw InputError(
        fmt::format("{} does not name its narrow type, so give {}", Source(key), type_key));
  }
  arguments_.Infer(type_key, input->type, Source(key));
  for (size_t axis = 0; axis < shape_keys.size(); ++axis) {
    arguments_.Infer(shape_keys[axis], input->shape[axis], Source(key));
  }
}

std::string Run::Source(const std::string& key) const {
  return arguments_.Given(key) ? key + "=" + arguments_.Text(key) : "input " + key;
}

Array Run::Input(const std::string& key, ElementType type, const Shape& shape, Order order) {
  const Array input = Allocate(type, shape, order);
  if (const std::optional<Array> brought = Peek(key)) RequireFit(Source(key), *brought, input);
  if (arguments_.Given(key)) {
    ReadInput(key, input);
  } else if (request_.arrays.contains(key)) {
    if (!timing_only()) CopyInput(key, request_.arrays.at(key), input);
  } else {
    const int64_t seed = arguments_.Integer("seed", 0, UINT32_MAX);
    if (!timing_only()) FillRandom(input, SeedOf(key, seed));
  }
  device().NoteHostWrite(input.data, input.bytes());
  return input;
}

void Run::ReadInput(const std::string& key, const Array& input) const {
  const ArrayFile file(arguments_.Text(key));
  if (!file.header() && file.data_bytes() != input.bytes()) {
    throw InputError(fmt::format(
        "{} holds {} bytes, where {} needs {}; a raw file has no shape or type, so give their keys",
        Source(key), file.data_bytes(), Describe(input), input.bytes()));
  }
  if (timing_only()) return;
  Array stored = file.header().value_or(input);
  if (stored.type == input.type && stored.order == input.order) return file.ReadInto(input.data);
  std::vector<uint8_t> bytes(file.data_bytes());
  stored.data = bytes.data();
  file.ReadInto(stored.data);
  CopyInput(key, stored, input);
}

Array Run::Output(const std::string& name, ElementType type, const Shape& shape) {
  return outputs_[name] = Allocate(type, shape, Order::kRowMajor);
}

uint8_t* Run::Workspace(size_t bytes) { return static_cast<uint8_t*>(device().Allocate(bytes)); }

Array Run::Allocate(ElementType type, const Shape& shape, Order order) {
  Array array{type, shape, order};
  array.data = Workspace(array.bytes());
  return array;
}

}  // namespace aicsim::builtin
