#include "sim/runtime/host_sites.h"

#include <backtrace.h>
#include <cxxabi.h>
#include <dlfcn.h>

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>

#include "sim/io/install_paths.h"

namespace aicsim::sim {
namespace {

constexpr size_t kMostFrames = 32;

using Addresses = std::vector<uintptr_t>;

void IgnoreError(void* /*data*/, const char* /*message*/, int /*number*/) {}

// Never destroyed: sites refer to its lines for as long as the process lives.
struct Table {
  backtrace_state* debug_information = backtrace_create_state(nullptr, 0, IgnoreError, nullptr);
  std::map<Addresses, models::SiteId> sites;
  std::deque<models::SourceLine> texts;
  std::deque<AicsimSourceLine> lines;
};

Table& TheTable() {
  static auto* table = new Table;
  return *table;
}

bool IsInUsersBinary(uintptr_t address) {
  Dl_info binary{};
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(&IgnoreError), &own);
  if (dladdr(reinterpret_cast<void*>(address), &binary) == 0) return false;
  const std::string_view path = binary.dli_fname;
  return binary.dli_fbase != own.dli_fbase && !path.starts_with("/lib") &&
         !path.starts_with("/usr/lib");
}

bool IsUsersSource(const std::string& file) {
  return !file.starts_with("/usr/include/") && !file.starts_with("/usr/lib/") &&
         !file.starts_with("/include/") && !file.starts_with(SourcePath("").string());
}

// Without scope, template arguments and parameters, as in a kernel's lines.
std::string PlainName(const char* symbol) {
  const std::unique_ptr<char, void (*)(void*)> demangled(
      std::string_view(symbol).starts_with("_Z")
          ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr)
          : nullptr,
      std::free);
  std::string outside_brackets;
  int depth = 0;
  for (const char c : std::string_view(demangled ? demangled.get() : symbol)) {
    if (c == '<' || c == '(') ++depth;
    if (depth == 0) outside_brackets += c;
    if (c == '>' || c == ')') --depth;
  }
  if (outside_brackets.ends_with(" const")) outside_brackets.resize(outside_brackets.rfind(' '));
  const std::string name = outside_brackets.substr(outside_brackets.find_last_of(": ") + 1);
  return name == "operator" ? "operator()" : name;
}

// Line tables name only the functions that something is inlined into.
std::string SymbolAt(uintptr_t address) {
  std::string name;
  const auto take = [](void* data, uintptr_t, const char* symbol, uintptr_t, uintptr_t) {
    if (symbol) *static_cast<std::string*>(data) = PlainName(symbol);
  };
  backtrace_syminfo(TheTable().debug_information, address, take, IgnoreError, &name);
  return name;
}

int AddLine(void* stack, uintptr_t address, const char* file, int line, const char* function) {
  if (file == nullptr || line <= 0) return 0;
  std::string path = std::filesystem::path(file).lexically_normal();
  if (!IsUsersSource(path)) return 0;
  static_cast<std::vector<models::SourceLine>*>(stack)->push_back(
      {std::move(path), function ? PlainName(function) : SymbolAt(address),
       static_cast<uint32_t>(line)});
  return 0;
}

models::SiteId Intern(const Addresses& innermost_first) {
  Table& table = TheTable();
  const auto [known, is_new] = table.sites.try_emplace(innermost_first);
  if (!is_new) return known->second;
  std::vector<models::SourceLine> stack;
  for (const uintptr_t address : innermost_first) {
    if (IsInUsersBinary(address))
      backtrace_pcinfo(table.debug_information, address, AddLine, IgnoreError, &stack);
  }
  AicsimFrame frame{};
  for (size_t i = stack.size(); i-- > 0;) {
    const models::SourceLine& text = table.texts.emplace_back(std::move(stack[i]));
    table.lines.push_back({text.file.c_str(), text.function.c_str(), text.line, 0, frame.at});
    frame.at = &table.lines.back();
  }
  return known->second = models::InternSite(&frame);
}

}  // namespace

models::SiteId SiteOf(HostCaller caller) {
  // The byte before it is part of the call.
  return caller ? Intern({reinterpret_cast<uintptr_t>(caller) - 1}) : models::kUnknownSite;
}

models::SiteId CurrentHostSite() {
  Addresses addresses;
  const auto take = [](void* data, uintptr_t address) {
    auto& taken = *static_cast<Addresses*>(data);
    taken.push_back(address);
    return taken.size() < kMostFrames ? 0 : 1;
  };
  backtrace_simple(TheTable().debug_information, 0, take, IgnoreError, &addresses);
  return Intern(addresses);
}

}  // namespace aicsim::sim
