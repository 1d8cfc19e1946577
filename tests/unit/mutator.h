#pragma once

#include <random>
#include <string>
#include <vector>

namespace course::test {

/// Damages samples at random. The seed is fixed, so every run tries the same texts.
class Mutator {
 public:
  /// `words` are the pieces of syntax that are worth inserting.
  Mutator(std::vector<std::string> samples, std::vector<std::string> words)
      : samples_(std::move(samples)), words_(std::move(words)) {}

  std::string next() {
    std::string text = samples_[below(samples_.size())];
    for (size_t edits = 1 + below(4); edits > 0; --edits) {
      const size_t at = below(text.size() + 1);
      switch (below(8)) {
        case 0: text.resize(at); break;
        case 1: text.insert(at, 1, static_cast<char>(below(256))); break;
        case 2:
        case 3: text.erase(at, below(12)); break;
        case 4: text.insert(at, text.substr(below(text.size() + 1), below(60))); break;
        default: text.insert(at, words_[below(words_.size())]); break;
      }
    }
    return text;
  }

 private:
  size_t below(size_t limit) { return random_() % limit; }

  std::vector<std::string> samples_;
  std::vector<std::string> words_;
  std::mt19937 random_{2026};
};

}  // namespace course::test
