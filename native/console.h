#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>

#include "base/context.h"
#include "formats/json.h"
#include "native/thread_pool.h"

namespace pate {

// The core's context in a terminal: threads, and progress and warnings on standard error. On a terminal
// progress is a bar with the time left; elsewhere it is a plain line as each stage ends.
class Console {
 public:
  explicit Console(int threads = 1);
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  [[nodiscard]] const Context& context() const { return context_; }

  // Ends the last stage. Returns the seconds of each stage, and their total.
  Json finish();

 private:
  using Clock = std::chrono::steady_clock;

  void progress(std::string_view stage, double fraction);
  void show(const std::string& line);
  void end_stage();

  ThreadPool threads_;
  Context context_;
  bool on_terminal_;
  std::mutex mutex_;
  std::string stage_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point stage_start_;
  Clock::time_point last_drawn_;
  Json seconds_ = Json::object();
};

// A line for the user, on standard error.
void tell(std::string_view sentence);

// Writes a result to standard output, and throws if it does not arrive.
void print(std::string_view text);
void print_result(bool as_json, const Json& json, std::string_view text);

// Ctrl-C, SIGTERM and SIGHUP end the process at once, with a line to say so. Files appear only by renaming,
// so there is nothing to undo.
void stop_cleanly_on_signals();

// One file for such a signal to remove; none if the path is empty.
void remove_on_signal(const std::filesystem::path& path);

// Holds those signals back while files are being put in place.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace pate
