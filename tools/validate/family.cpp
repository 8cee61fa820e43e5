#include "tools/validate/family.h"

#include <fmt/core.h>

#include <cstring>
#include <map>
#include <utility>

#include "isa/errors.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session.h"

namespace aicsim::validate {
namespace {

std::map<std::string, std::function<void(Bench&)>>& Families() {
  static std::map<std::string, std::function<void(Bench&)>> families;
  return families;
}

}  // namespace

Family::Family(const char* name, std::function<void(Bench&)> launch) {
  Families()[name] = std::move(launch);
}

Bench::Bench(const Case& entry, Condition condition, models::Platform platform)
    : case_(entry), condition_(condition), platform_(std::move(platform)) {}

Bench::~Bench() = default;

const sim::Setting& Bench::Param(const std::string& key) {
  if (!Has(key)) throw InputError(fmt::format("family {} needs params.{}", case_.family, key));
  read_.insert(key);
  return case_.params.at(key);
}

uint32_t Bench::Integer(const std::string& key, uint32_t least, uint32_t most) {
  return sim::ParseInteger(key, Param(key).value(), least, most);
}

std::vector<uint32_t> Bench::Integers(const std::string& key, size_t least_count, size_t most_count,
                                      uint32_t least, uint32_t most) {
  const std::vector<std::string>& texts = Param(key).values;
  if (texts.size() < least_count || texts.size() > most_count) {
    throw InputError(fmt::format("{} takes a list of {}{} numbers, not {}", key, least_count,
                                 most_count > least_count ? fmt::format(" to {}", most_count) : "",
                                 texts.size()));
  }
  std::vector<uint32_t> values;
  values.reserve(texts.size());
  for (const std::string& text : texts) values.push_back(sim::ParseInteger(key, text, least, most));
  return values;
}

bool Bench::Flag(const std::string& key) {
  return Has(key) && sim::ParseBool(key, Param(key).value());
}

size_t Bench::Choice(const std::string& key, const std::vector<std::string>& names) {
  return Has(key) ? sim::FindName(key, Param(key).value(), names) : 0;
}

isa::ElementType Bench::Type(const std::string& key, const std::vector<isa::ElementType>& types) {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const isa::ElementType type : types) names.emplace_back(isa::Name(type));
  return types[Choice(key, names)];
}

uint32_t Bench::Blocks(isa::CoreKind kind) {
  return Has("blocks") ? Integer("blocks", 1, UINT16_MAX) : platform_.cores(kind);
}

sim::Session& Bench::session() {
  // Some published kernels race on purpose: their loads all land in one buffer.
  if (!session_) {
    session_ = std::make_unique<sim::Session>(
        platform_, sim::SessionOptions{.device = {.timing_only = timing_only_,
                                                  .check_hazards = false,
                                                  .start = condition_ == Condition::kCold
                                                               ? models::Start::kCold
                                                               : models::Start::kProfiled},
                                       .quiet = true});
  }
  return *session_;
}

uint8_t* Bench::Output(uint64_t bytes) {
  if (handed_out_ == allocations_.size()) {
    allocations_.push_back(static_cast<uint8_t*>(session().device().Allocate(bytes)));
  }
  return allocations_[handed_out_++];
}

uint8_t* Bench::Input(uint64_t bytes, const void* contents) {
  if (handed_out_ < allocations_.size()) return Output(bytes);
  uint8_t* data = Output(bytes);
  if (contents != nullptr) std::memcpy(data, contents, bytes);
  session().device().NoteHostWrite(data, bytes);
  return data;
}

sim::LaunchProfile Bench::Run() {
  std::vector<std::string> names;
  for (const auto& family : Families()) names.push_back(family.first);
  const auto& launch = Families().at(names[sim::FindName("family", case_.family, names)]);
  launch(*this);
  for (const auto& param : case_.params) {
    if (!read_.contains(param.first)) {
      throw InputError(
          fmt::format("family {} makes no use of params.{} here", case_.family, param.first));
    }
  }
  if (condition_ == Condition::kRepeated) {
    handed_out_ = 0;
    launch(*this);
  }
  return session().device().launches().back();
}

}  // namespace aicsim::validate
