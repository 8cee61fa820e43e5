// What a shared library lacks, and which sources seem to have it.
#pragma once

#include "kernels/operator/package/source_text.h"

namespace aicsim::op {

// Symbols are mangled names.
bool IsLoaded(const std::string& symbol);
// Those that neither the library nor this process defines.
Strings MissingSymbols(const std::filesystem::path& library);
std::string Demangled(const std::string& symbol);

// A function, or a class's table of them: something that a stand-in can trap the use of.
bool IsCode(const std::string& symbol);

// Judges by the text alone, so it may be wrong either way.
bool SeemsToDefine(std::string_view code, const std::string& symbol);

}  // namespace aicsim::op
