// What can be told from an operator's files without compiling them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace aicsim::op {

using Strings = std::vector<std::string>;
using Paths = std::vector<std::filesystem::path>;

// Without a byte order mark. Empty where there is no such file.
std::string TextOf(const std::filesystem::path& file);
// The same for C++, less its comments.
std::string CodeOf(const std::filesystem::path& file);

// In order of name, less hidden ones. Empty where there is no such folder.
std::vector<std::filesystem::directory_entry> EntriesOf(const std::filesystem::path& folder);

// Where `word` stands in `code` as a whole identifier.
std::vector<size_t> PlacesOf(std::string_view word, std::string_view code);
// What stands between the parentheses that open at or after the blanks at `place`; else null data.
std::string_view Parenthesised(std::string_view code, size_t place);
// The arguments of each use of a macro, as one text.
Strings UsesOf(std::string_view macro, std::string_view code);
// The namespaces that are open at `place`, as in "a::b". Empty inside any other braces.
std::string NamespaceAt(std::string_view code, size_t place);

bool IsIdentifier(std::string_view text);
// Makes "RmsNorm" and "rms_norm" the same.
std::string Squashed(std::string_view name);

}  // namespace aicsim::op
