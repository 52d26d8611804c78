#include "random/stream.hpp"

namespace ttt {

constexpr decltype(first_batches) first_batches = [] {
  std::remove_const_t<decltype(first_batches)> all{};
  for (int cells = 1; std::cmp_less(cells, all.size()); ++cells) {
    const Batch batch = batch_from(0, cells);
    all[cells] = {static_cast<std::uint16_t>(batch.end_move),
                  static_cast<std::uint16_t>(1 + all[cells - batch.end_move].batches),
                  batch.product, batch.threshold};
  }
  return all;
}();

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
