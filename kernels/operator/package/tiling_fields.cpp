#include "kernels/operator/package/tiling_fields.h"

#include <fmt/core.h>

#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

constexpr size_t kBlockBytes = 32;

class Collector : public FieldVisitor {
 public:
  void Name(const char* name) override { step_ = *name != 0 ? "." + std::string(name) : ""; }
  void Index(size_t index) override { step_ = fmt::format("[{}]", index); }
  void Open() override {
    levels_.push_back({Path()});
    step_.clear();
  }

  // An array of numbers is one field. Most are sized for the worst case, and end in zeros.
  void Close() override {
    auto [path, elements] = std::move(levels_.back());
    levels_.pop_back();
    step_.clear();
    if (elements.empty()) return;
    const size_t count = elements.size();
    while (elements.size() > 1 && elements.back() == "0") elements.pop_back();
    if (count - elements.size() > 2) {
      elements.push_back(fmt::format("{} zeros", count - elements.size()));
    } else {
      elements.resize(count, "0");
    }
    Add(path, "[" + sim::Join(elements, ", ") + "]");
  }

  void Value(long double value, bool is_integer) override {
    const std::string text = is_integer ? fmt::format("{:.0f}", value)
                             : static_cast<float>(value) == value
                                 ? fmt::format("{}", static_cast<float>(value))
                                 : fmt::format("{}", static_cast<double>(value));
    if (step_.starts_with('[')) return levels_.back().elements.push_back(text);
    Add(Path(), text);
  }

  std::vector<TilingField> fields;

 private:
  struct Level {
    std::string path;
    std::vector<std::string> elements = {};
  };

  std::string Path() const { return (levels_.empty() ? "" : levels_.back().path) + step_; }
  void Add(const std::string& path, const std::string& value) {
    if (!path.empty()) fields.push_back({path.substr(path.starts_with('.') ? 1 : 0), value});
  }

  std::vector<Level> levels_;
  std::string step_;
};

}  // namespace

std::vector<TilingField> FieldsOf(const CompiledKernel& kernel, const Tiling& tiling) {
  const auto words = [](size_t bytes) { return (bytes + 7) / 8; };
  const size_t given = words(tiling.data.size());
  const auto merit = [&](const TilingType& type) {
    return std::tuple(words(type.bytes) == given, type.use, type.bytes);
  };
  const TilingType* best = nullptr;
  for (const TilingType* type = kernel.tiling_types; type; type = type->next) {
    if (words(type->bytes) <= given && (!best || merit(*type) > merit(*best))) best = type;
  }
  Collector collector;
  if (best) best->visit(PaddedData(kernel, tiling).data(), collector);
  return std::move(collector.fields);
}

std::vector<std::byte> PaddedData(const CompiledKernel& kernel, const Tiling& tiling) {
  size_t bytes = tiling.data.size();
  for (const TilingType* type = kernel.tiling_types; type; type = type->next)
    bytes = std::max(bytes, type->bytes);
  std::vector<std::byte> data = tiling.data;
  data.resize((bytes / kBlockBytes + 1) * kBlockBytes);
  return data;
}

}  // namespace aicsim::op
