// Seeded random sources: well-formed launches in any layout, and soups of stray tokens and bytes.
#include "tools/driver/rewriter.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string_view>
#include <vector>

namespace aicsim::driver {
namespace {

using Words = std::vector<std::string>;

// What may stand between any two tokens. Each comment has a `?`, which no token does.
const Words kBlanks = {
    " ", "\t", "\n", "\r\n", " \\\n", " \\\r\n", " /*? k<<<1>>>( 核 */", " //? >>>( '\n"};
const std::vector<Words> kCallees = {
    {"k"},
    {"核"},
    {"::", "ns", "::", "k"},
    {"k", "<", "Box", "<", "int", ">>"},
    {"ns", "::", "template", "k", "<", "(", "2", ">", "1", ")", ">"},
    {"table", "[", "i", "]"},
    {"(", "*", "pointer", ")"},
    {"self", "->", "member", ".", "k"}};
const std::vector<Words> kLists = {{"1'000"},
                                   {"n", ">>", "1", ",", "nullptr", ",", "stream"},
                                   {"f", "(", "a", ",", "')'", ")", ",", "T", "{", "0", "}"},
                                   {"Size", "<", "Box", "<", "int", ">>"},
                                   {R"(">>>(;")", ",", "R\"(\")\""},
                                   {"R\"(two\nlines)\""},
                                   {"[", "]", "{", "return", "1", ";", "}", "(", ")"}};
const std::vector<Words> kBefore = {{},        {";"}, {"else"}, {"return"}, {"if", "(", "x", ")"},
                                    {"a", ","}};

size_t Lines(std::string_view text) { return std::ranges::count(text, '\n'); }

std::string WithoutBlanks(std::string text) {
  for (const std::string_view comment : {"/*? k<<<1>>>( 核 */", "//? >>>( '"}) {
    for (size_t at; (at = text.find(comment)) != std::string::npos;) text.erase(at, comment.size());
  }
  std::erase_if(text,
                [](char c) { return std::string_view(" \t\r\n\\").find(c) != std::string::npos; });
  return text;
}

class Rewriter : public testing::Test {
 protected:
  template <class T>
  const T& OneOf(const std::vector<T>& choices) {
    return choices[random() % choices.size()];
  }
  std::string Spaced(const Words& words) {
    std::string text;
    for (const std::string& word : words) text += word + OneOf(kBlanks);
    return text;
  }

  std::mt19937 random{11};
};

TEST_F(Rewriter, ALaunchInAnyLayoutBecomesTheSameCall) {
  for (int round = 0; round < 3000; ++round) {
    const std::string before = (round % 4 == 0 ? "\xef\xbb\xbf" : "") + Spaced(OneOf(kBefore));
    const std::string callee = Spaced(OneOf(kCallees));
    const std::string items = Spaced(OneOf(kLists));
    const std::string arguments = "(" + Spaced(OneOf(kLists)) + ")";
    const std::string source =
        before + callee + Spaced({"<<<"}) + items + Spaced({">>>"}) + arguments + ";";
    const std::string result = Rewrite(source);
    ASSERT_EQ(WithoutBlanks(result),
              WithoutBlanks(before + "(::aicsim::program::Configure(" + items + ")," + callee +
                            arguments + ",::aicsim::program::Submit());"))
        << source;
    ASSERT_EQ(Lines(result), Lines(source)) << source;
  }
}

TEST_F(Rewriter, AnySoupKeepsItsLines) {
  const Words pieces = {"<<<",
                        ">>>",
                        ">>>(",
                        "k<<<1>>>()",
                        "<",
                        ">",
                        "(",
                        ")",
                        "[",
                        "]",
                        "{",
                        "}",
                        ";",
                        "::",
                        ".",
                        "##",
                        "k",
                        "template",
                        "operator",
                        "\"",
                        "'",
                        "R\"(",
                        ")\"",
                        "/*",
                        "*/",
                        "//",
                        "\\",
                        "\\\n",
                        "\n",
                        "\r\n",
                        " ",
                        "#define ",
                        " __simd_vf__ f(){",
                        "[host,aicore]",
                        "inline[aicore]",
                        "__attribute__((aic))",
                        "bisheng::core_ratio("};
  int changed = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string source;
    for (size_t left = random() % 24; left > 0; --left)
      source += random() % 16 == 0 ? std::string(1, static_cast<char>(random())) : OneOf(pieces);
    const std::string result = Rewrite(source);
    ASSERT_EQ(Lines(result), Lines(source)) << source;
    changed += result != source;
  }
  EXPECT_GT(changed, 5000);
}

}  // namespace
}  // namespace aicsim::driver
