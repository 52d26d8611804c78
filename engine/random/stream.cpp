#include "random/stream.hpp"

namespace ttt {
namespace {

constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

// The SplitMix64 finaliser.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace

std::vector<Batch> batches_for(int cells) {
  std::vector<Batch> batches;
  batches.reserve(cells / 2 + 1);
  for (int move = 0; move < cells; move = batches.back().end_move) {
    batches.push_back(batch_from(move, cells));
  }
  return batches;
}

Stream::Stream(std::uint64_t seed)
    : key_a_(mix(seed + golden_gamma)), key_b_(mix(seed + 2 * golden_gamma)) {}

pcg32 Stream::from(std::uint64_t index) const {
  pcg32 generator(key_a_, key_b_);
  generator.advance(index);
  return generator;
}

std::uint32_t Stream::replacement(std::uint64_t index, const Batch& batch) const {
  pcg32 spare(mix(key_a_ + index * golden_gamma), mix(key_b_ + index * golden_gamma));
  std::uint32_t word = spare();
  while (!batch.accepts(word)) word = spare();
  return word;
}

int Stream::careful_pick(std::uint32_t word, std::uint64_t index, std::uint32_t range) const {
  const Batch batch{.product = range, .threshold = -range % range};
  if (!batch.accepts(word)) word = replacement(index, batch);
  return take_digit(word, static_cast<int>(range));
}

}  // namespace ttt
