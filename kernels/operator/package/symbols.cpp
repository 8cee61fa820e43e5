#include "kernels/operator/package/symbols.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <elf.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

template <class T>
T RecordAt(const std::string& bytes, size_t offset) {
  T record{};
  bytes.copy(reinterpret_cast<char*>(&record), sizeof(T), offset);
  return record;
}

bool IsOfClass(const std::string& symbol) { return symbol.starts_with("_ZT"); }

// Of "void a::B<int>::f[abi:cxx11](int)": a, B and f.
Strings NameParts(const std::string& symbol) {
  std::string name;
  int depth = 0;
  for (const char c : Demangled(symbol)) {
    if (c == '(' && depth == 0) break;
    depth += c == '<' || c == '[';
    if (depth == 0) name += c;
    depth -= c == '>' || c == ']';
  }
  Strings parts = sim::Split(name.substr(name.rfind(' ') + 1), ":");
  std::erase(parts, "");
  return parts;
}

std::string_view From(std::string_view code, size_t place) {
  return code.substr(std::min(code.find_first_not_of(" \t\r\n", place), code.size()));
}

bool HasBody(std::string_view code, size_t after_name) {
  const std::string_view parameters = Parenthesised(code, after_name);
  if (parameters.data() == nullptr) return false;
  const std::string_view rest = From(code, parameters.data() + parameters.size() + 1 - code.data());
  return std::ranges::any_of(std::array{"{", ":", "const", "noexcept", "= default"},
                             [&](const char* start) { return rest.starts_with(start); });
}

}  // namespace

bool IsLoaded(const std::string& symbol) { return dlsym(RTLD_DEFAULT, symbol.c_str()) != nullptr; }

Strings MissingSymbols(const std::filesystem::path& library) {
  const std::string bytes = sim::ReadFile(library, size_t{1} << 31);
  const auto header = RecordAt<Elf64_Ehdr>(bytes, 0);
  const auto section = [&](size_t index) {
    return RecordAt<Elf64_Shdr>(bytes, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  Strings missing;
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section(index);
    if (table.sh_type != SHT_DYNSYM) continue;
    for (size_t at = 0; at < table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto symbol = RecordAt<Elf64_Sym>(bytes, table.sh_offset + at);
      if (symbol.st_shndx != SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) != STB_GLOBAL) continue;
      const std::string name = &bytes.at(section(table.sh_link).sh_offset + symbol.st_name);
      if (!IsLoaded(name)) missing.push_back(name);
    }
  }
  return missing;
}

std::string Demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

// A name from C does not say what it is, and is seldom a variable's.
bool IsCode(const std::string& symbol) {
  return IsOfClass(symbol) || !symbol.starts_with("_Z") ||
         Demangled(symbol).find('(') != std::string::npos;
}

bool SeemsToDefine(std::string_view code, const std::string& symbol) {
  const Strings parts = NameParts(symbol);
  if (parts.empty()) return false;
  const std::string& name = parts.back();
  const std::string scope = parts.size() > 1 ? parts.end()[-2] : "";
  return std::ranges::any_of(PlacesOf(name, code), [&](size_t place) {
    const size_t end = place + name.size();
    if (IsOfClass(symbol)) {
      return code.substr(end).starts_with("::") && HasBody(code, code.find('(', end));
    }
    const std::string_view before = code.substr(0, place);
    const bool is_in_scope = before.ends_with("::")
                                 ? before.ends_with(scope + "::") || before.ends_with(">::")
                                 : scope.empty() || code.find("namespace " + scope) != code.npos ||
                                       code.find("::" + scope + " {") != code.npos;
    if (!is_in_scope) return false;
    if (IsCode(symbol)) return HasBody(code, end);
    return From(code, end).find_first_of("=[{(") == 0;
  });
}

}  // namespace aicsim::op
