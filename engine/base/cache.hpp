#pragma once

#include <algorithm>
#include <atomic>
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
    if (!entry->is_made) {
      const std::scoped_lock lock(entry->making);
      if (!entry->value)
        entry->value.reset(new Value(make()));  // NOLINT(*-make-*): it may not move.
      entry->is_made = true;
    }
    return entry->value;
  }

  [[nodiscard]] bool contains(const Key& key) {
    const std::scoped_lock lock(mutex_);
    return entries_.contains(key);
  }

  /// For a value whose weight is known only once it is made.
  void reweigh(const Key& key, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    const auto known = entries_.find(key);
    if (known == entries_.end()) return;
    const std::shared_ptr<Entry> entry = known->second;
    drop(std::ranges::find(places_.rbegin(), places_.rend(), known).base() - 1 - places_.begin());
    insert(key, entry, weight);
  }

 private:
  struct Entry {
    std::size_t weight = 0;
    std::mutex making;
    std::atomic<bool> is_made = false;
    std::shared_ptr<Value> value;
  };
  using Entries = std::map<Key, std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> entry_for(const Key& key, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    auto entry = std::make_shared<Entry>();
    insert(key, entry, weight);
    return entry;
  }

  void insert(const Key& key, const std::shared_ptr<Entry>& entry, std::size_t weight) {
    while (weight_ + weight > capacity_ && !places_.empty()) drop(random_() % places_.size());
    entry->weight = weight;
    weight_ += weight;
    places_.push_back(entries_.emplace(key, entry).first);
  }

  void drop(std::size_t place) {
    weight_ -= places_[place]->second->weight;
    entries_.erase(places_[place]);
    places_[place] = places_.back();
    places_.pop_back();
  }

  std::size_t capacity_;
  std::size_t weight_ = 0;
  std::mutex mutex_;
  Entries entries_;
  std::vector<typename Entries::iterator> places_;  // Of all the entries, to pick one from.
  pcg32 random_;
};

}  // namespace ttt
