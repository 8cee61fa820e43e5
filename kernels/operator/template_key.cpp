#include "kernels/operator/template_key.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/log_types.h"
#include "kernels/operator/host/messages.h"

namespace aicsim::op::tpl {
namespace {

uint64_t Refuse(const std::string& reason) {
  LogText(DLOG_ERROR, {}, "GET_TPL_TILING_KEY: " + reason);
  return kInvalidKey;
}

}  // namespace

// As with the vendor's, arguments that are left out count as 0, and further ones are ignored.
uint64_t Encode(Parameters parameters, std::initializer_list<Argument> arguments) {
  uint64_t key = 0;
  unsigned shift = 0;
  for (size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
    const Parameter& parameter = parameters.begin()[i];
    const uint64_t argument = arguments.begin()[i].value;
    const uint64_t field =
        parameter.kind == Kind::kInteger ? Integers{parameter.values}.IndexOf(argument) : argument;
    if (field == kInvalidKey) {
      return Refuse(fmt::format("{} is not a declared value of {}", argument, parameter.name));
    }
    if (static_cast<unsigned>(std::bit_width(field)) > parameter.bits) {
      return Refuse(fmt::format("{} = {} needs more than the {} declared bits", parameter.name,
                                argument, parameter.bits));
    }
    if (shift + parameter.bits > 64) {
      return Refuse(fmt::format("{} lies past the key's 64 bits", parameter.name));
    }
    key |= field << shift;
    shift += parameter.bits;
  }
  return key;
}

}  // namespace aicsim::op::tpl
