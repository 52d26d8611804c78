#include <utility>

#include "game/job.hpp"
#include "ttt/engine.hpp"

namespace ttt {

Control& Control::on_progress(std::function<void(const Progress&)> callback) {
  data_.on_progress = callback ? std::move(callback) : Data().on_progress;
  return *this;
}

Control& Control::cancel_if(std::function<bool()> is_cancelled) {
  data_.is_cancelled = is_cancelled ? std::move(is_cancelled) : Data().is_cancelled;
  return *this;
}

Control& Control::checkpoint(std::filesystem::path file, std::optional<double> seconds) {
  data_.checkpoint = std::move(file);
  data_.seconds_between_saves = seconds;
  return *this;
}

Control& Control::on_failed_save(std::function<void(const Error&)> callback) {
  data_.on_failed_save = std::move(callback);
  return *this;
}

Control& Control::on_note(std::function<void(const std::string&)> callback) {
  data_.on_note = callback ? std::move(callback) : Data().on_note;
  return *this;
}

Control& Control::shard(Shard part) {
  data_.shard = checked(part);
  return *this;
}

}  // namespace ttt
