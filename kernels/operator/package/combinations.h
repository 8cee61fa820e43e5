// Matches a call with the combinations of types and formats that a definition lists.
#pragma once

#include <optional>

#include "kernels/operator/call.h"

namespace aicsim::op {

// Such as "DT_FLOAT16".
std::string TypeName(ge::DataType type);
// As on the command line, such as "f16".
std::string Spelling(ge::DataType type);

// Its place in the definition. An output with that name overwrites it.
std::optional<size_t> InputNamed(const Definition& definition, const std::string& name);

// Those that fit every tensor that has a type, the ones with the call's formats first.
std::vector<size_t> FittingCombinations(const Definition& definition, const Call& call);
// The first of them. Throws InputError, which lists what would fit.
size_t CombinationOf(const Definition& definition, const Call& call);

// Gives its type to each tensor that has none, and its format to each that is plain ND.
void ApplyCombination(const Definition& definition, size_t combination, Call& call);

}  // namespace aicsim::op
