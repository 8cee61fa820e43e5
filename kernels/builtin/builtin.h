// A built-in kernel: its keys, and the host code that feeds, launches and checks it.
//
// Each lives in a folder of its own, with the kernel in an .asc file and the host code in a .cpp
// file that holds a Registration.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernels/builtin/arguments.h"
#include "kernels/builtin/array.h"
#include "sim/runtime/session.h"

namespace aicsim::builtin {

struct Request {
  std::vector<std::string> assignments = {};  // "key=value".
  std::map<std::string, Array> arrays = {};   // Inputs in host memory, by key, in place of files.
  bool check = true;
};

// What a built-in's host code works with. Bad input throws InputError.
class Run {
 public:
  Run(const std::vector<Key>& keys, const Request& request, sim::Session& session);

  Arguments& arguments() { return arguments_; }
  sim::Device& device() { return session_.device(); }
  const models::Platform& platform() const { return session_.device().platform(); }

  // The type and shape, without data, of an input that brings its own: a .npy file or an array.
  std::optional<Array> Peek(const std::string& key) const;
  // Where input `key` brings a type and shape, infers the type key and one key per dimension.
  void InferFrom(const std::string& key, const std::string& type_key,
                 const std::vector<std::string>& shape_keys);

  // How messages name an input, such as "x=data.npy".
  std::string Source(const std::string& key) const;

  // Device memory in `order`, holding the file or array under `key`, or else seeded random values.
  // A .bin file is copied as it lies. Timing-only runs leave the memory untouched.
  Array Input(const std::string& key, isa::ElementType type, const Shape& shape,
              Order order = Order::kRowMajor);
  // Device memory that --out saves as <name>.npy.
  Array Output(const std::string& name, isa::ElementType type, const Shape& shape);
  // Device memory for anything else.
  uint8_t* Workspace(size_t bytes);

  // A line for the terminal and the summary, such as the tiling that was chosen.
  void Note(std::string line) { session_.record().notes.push_back(std::move(line)); }

  // False with --no-check or --timing-only.
  bool wants_check() const { return request_.check && !timing_only(); }
  void SetCheck(sim::Check check) { session_.record().check = std::move(check); }
  bool timing_only() const { return session_.options().device.timing_only; }

  const std::map<std::string, Array>& outputs() const { return outputs_; }

 private:
  Array Allocate(isa::ElementType type, const Shape& shape, Order order);
  void ReadInput(const std::string& key, const Array& input) const;

  const Request& request_;
  sim::Session& session_;
  Arguments arguments_;
  std::map<std::string, Array> outputs_;
};

struct Builtin {
  std::string name;
  std::string summary;
  std::vector<Key> keys;  // The registry adds `seed`.
  // Launches with <<<>>>, which goes to the run's device.
  void (*run)(Run& run);
};

// At namespace scope: const Registration kAdd({"add", "z = x + y", {...}, RunAdd});
struct Registration {
  explicit Registration(Builtin builtin);
};

// In order of name.
const std::vector<Builtin>& Builtins();
// Both take any letter case. The second throws InputError with the nearest name.
bool IsBuiltin(const std::string& name);
const Builtin& FindBuiltin(const std::string& name);

// The outputs lie in the session's device memory; timing-only runs have none. A fault that stops
// the kernel leaves none either, and is among the session's findings, not thrown.
std::map<std::string, Array> RunBuiltin(const Builtin& builtin, const Request& request,
                                        sim::Session& session);

}  // namespace aicsim::builtin
