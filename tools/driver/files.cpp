#include "tools/driver/files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include "isa/errors.h"

namespace aicsim::driver {
namespace {

constexpr const char* kMappedRoot = "\x01";

std::string ReplaceFirst(std::string text, const std::string& from, const std::string& to) {
  const size_t at = from.empty() ? std::string::npos : text.find(from);
  return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

}  // namespace

std::optional<std::string> TryRead(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  if (!buffer) return std::nullopt;
  return (*buffer)->getBuffer().str();
}

std::string Read(const std::string& path) {
  if (auto bytes = TryRead(path)) return *std::move(bytes);
  throw InputError("cannot read " + path);
}

void Write(const std::string& path, std::string_view bytes) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
    out << bytes;
    return llvm::Error::success();
  });
  if (error) throw InputError("cannot write " + llvm::toString(std::move(error)));
}

std::string Digest(std::string_view bytes) {
  const auto hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::toHex({reinterpret_cast<const char*>(&hash), sizeof(hash)}, /*LowerCase=*/true);
}

std::string Digest(const Strings& fields) { return Digest(llvm::join(fields, {"\0", 1})); }

std::string PrefixMap::Unmap(const std::string& path) const {
  return !from.empty() && path.starts_with(to + "/") ? from + path.substr(to.size()) : path;
}

std::string PrefixMap::Portable(std::string text) const {
  return ReplaceFirst(std::move(text), from, kMappedRoot);
}

std::string PrefixMap::Local(std::string text) const {
  return ReplaceFirst(std::move(text), kMappedRoot, from);
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  llvm::SmallString<128> path;
  if (const auto error = llvm::sys::fs::createUniqueDirectory((parent / "aicsim").string(), path)) {
    throw InputError("cannot make a temporary folder " + path.str().str() + ": " + error.message());
  }
  path_ = path.str().str();
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Strings ScratchFolder::AddObjects(const Strings& objects) const {
  Strings paths;
  for (const std::string& object : objects) {
    paths.push_back(File(std::to_string(paths.size()) + ".o"));
    Write(paths.back(), object);
  }
  return paths;
}

}  // namespace aicsim::driver
