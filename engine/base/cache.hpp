#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <pcg_random.hpp>
#include <vector>

namespace ttt {

/// Keeps values whose weights add up to `capacity` at most. Threads may share one.
/// It drops single entries at random, since any fixed order misses every time on some cycle.
template <class Key, class Value>
class Cache {
 public:
  explicit Cache(std::size_t capacity) : capacity_(capacity) {}

  /// Calls `make` if the key has no value yet. Only those who want the same key wait for that.
  template <class Make>
  std::shared_ptr<Value> get(const Key& key, const Make& make, std::size_t weight = 1) {
    const std::shared_ptr<Entry> entry = entry_for(key, weight);
    const std::scoped_lock lock(entry->making);
    if (!entry->value) entry->value.reset(new Value(make()));  // NOLINT(*-make-*): it may not move.
    return entry->value;
  }

 private:
  struct Entry {
    std::size_t weight = 0;
    std::mutex making;
    std::shared_ptr<Value> value;
  };
  using Entries = std::map<Key, std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> entry_for(const Key& key, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    for (weight_ += weight; weight_ > capacity_ && !places_.empty(); places_.pop_back()) {
      std::swap(places_[random_() % places_.size()], places_.back());
      weight_ -= entries_.extract(places_.back()).mapped()->weight;
    }
    places_.push_back(entries_.emplace(key, std::make_shared<Entry>()).first);
    places_.back()->second->weight = weight;
    return places_.back()->second;
  }

  std::size_t capacity_;
  std::size_t weight_ = 0;
  std::mutex mutex_;
  Entries entries_;
  std::vector<typename Entries::iterator> places_;  // Of all the entries, to pick one from.
  pcg32 random_;
};

}  // namespace ttt
