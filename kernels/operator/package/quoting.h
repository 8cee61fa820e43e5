// Puts users' text into generated C++ so that it stays text.
#pragma once

#include <filesystem>
#include <string>

namespace aicsim::op {

// A string literal.
std::string Quoted(const std::string& text);
// Throws InputError for a path that no #include can name.
std::string IncludeLine(const std::filesystem::path& file);

}  // namespace aicsim::op
