// The key=value arguments of a built-in kernel. Everything here throws InputError, naming the key.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "isa/element_type.h"

namespace aicsim::builtin {

struct Key {
  std::string name;
  // The default. One that depends on the platform or on other keys is "auto", and the built-in asks
  // `Given` before it reads the key. Array inputs have "random".
  std::string fallback;
  std::string help;
};

// In any letter case.
const Key& FindKey(const std::vector<Key>& keys, const std::string& name);

class Arguments {
 public:
  // Refuses unknown and repeated keys.
  Arguments(const std::vector<Key>& keys, const std::vector<std::string>& assignments);

  // False for a key that was left out, or spelled as its default "auto" or "random".
  bool Given(const std::string& key) const;

  const std::string& Text(const std::string& key) const;
  int64_t Integer(const std::string& key, int64_t least, int64_t most) const;
  double Number(const std::string& key, double least, double most) const;
  bool Bool(const std::string& key) const;
  // The value's place among `names`, in any letter case.
  size_t Choice(const std::string& key, const std::vector<std::string>& names) const;
  isa::ElementType Type(const std::string& key, const std::vector<isa::ElementType>& types) const;
  // Exactly `count` integers, as in "128x256x64" or "3,0".
  std::vector<int64_t> Integers(const std::string& key, size_t count, int64_t least,
                                int64_t most) const;

  // Gives `key` a value that an input array brings. Where the user gave one too, they must agree.
  void Infer(const std::string& key, int64_t value, const std::string& source);
  void Infer(const std::string& key, isa::ElementType value, const std::string& source);

 private:
  struct Value {
    std::string text;
    bool given = false;
    std::string source = {};  // The input that it was inferred from.
  };

  void Infer(const std::string& key, const std::string& text, bool agrees,
             const std::string& source);
  std::string Label(const std::string& key) const;

  std::map<std::string, Value> values_;
};

}  // namespace aicsim::builtin
