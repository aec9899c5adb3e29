#include "native/console.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <map>
#include <system_error>

#include "native/text_layout.h"
#include "native/wording.h"

namespace pate {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

std::atomic<int> holds_on_signals = 0;
std::atomic<int> held_signal = 0;
std::atomic<const char*> file_to_remove = nullptr;

void to_standard_error(std::string_view text) {
  static_cast<void>(write(STDERR_FILENO, text.data(), text.size()) < 0);
}

void on_signal(int signal) {
  held_signal = signal;
  if (holds_on_signals > 0) return;
  if (const char* path = file_to_remove) unlink(path);
  to_standard_error("\npate: stopped.\n");
  // Dying by the signal, not by exit(), lets a shell loop or make stop too.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string stage_title(const std::string& stage) {
  static const std::map<std::string, std::string> kTitles{
      {"read", "Reading the files"},      {"study", "Studying the public rows"},
      {"teach", "Training the teachers"}, {"vote", "Gathering the votes"},
      {"ask", "Asking the teachers"},     {"learn", "Training the student"},
      {"label", "Labelling public rows"}, {"baseline", "Training the baseline"},
      {"write", "Writing the files"}};
  const auto found = kTitles.find(stage);
  return padded_to(26, found == kTitles.end() ? stage : found->second);
}

// A batch system gives a job only some of the machine's processors.
int processors() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::thread::hardware_concurrency());
}

template <typename Time>
double seconds_since(Time start) {
  return std::chrono::duration<double>(Time::clock::now() - start).count();
}

}  // namespace

Console::Console(int threads)
    : threads_(threads > 0 ? threads : processors()),
      context_{[this](int count, const Context::Task& task) { threads_.for_each(count, task); },
               threads_.size(),
               [this](std::string_view stage, double fraction) { progress(stage, fraction); },
               [this](const Message& note) { show(in_words(note)); },
               [this](const Message& warning) { show("Warning: " + in_words(warning)); }},
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

Console::~Console() {
  if (on_terminal_ && !stage_.empty()) to_standard_error(kClearLine);
}

void Console::show(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  tell(line);
}

void Console::end_stage() {
  if (stage_.empty()) return;
  const double seconds = seconds_since(stage_start_);
  seconds_[stage_] = seconds_.value(stage_, 0.0) + seconds;
  to_standard_error(
      concat(on_terminal_ ? kClearLine : "", stage_title(stage_), decimals(seconds, 2), " s\n"));
  stage_.clear();
}

void Console::progress(std::string_view stage, double fraction) {
  const std::scoped_lock lock(mutex_);
  if (stage != stage_) {
    end_stage();
    stage_ = stage;
    stage_start_ = Clock::now();
  } else if (seconds_since(last_drawn_) < (on_terminal_ ? 0.1 : 10)) {
    return;
  }
  last_drawn_ = Clock::now();
  const double elapsed = seconds_since(stage_start_);
  const std::string left = fraction > 0 && elapsed > 0.2
                               ? concat("  ", std::ceil(elapsed * (1 - fraction) / fraction), " s left")
                               : "";
  if (on_terminal_) {
    constexpr int kCells = 24;
    std::string bar;
    for (int cell = 0; cell < kCells; ++cell) bar += cell < fraction * kCells ? "█" : "░";
    to_standard_error(concat(kClearLine, stage_title(stage_), bar, ' ', percent(fraction, 0), left));
  } else if (!left.empty()) {
    to_standard_error(concat(stage_title(stage_), percent(fraction, 0), left, '\n'));
  }
}

Json Console::finish() {
  const std::scoped_lock lock(mutex_);
  end_stage();
  seconds_["total"] = seconds_since(start_);
  return seconds_;
}

void tell(std::string_view sentence) {
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) {
    to_standard_error(printable(sentence) + '\n');
    return;
  }
  to_standard_error(concat(kClearLine, wrapped(printable(sentence), window.ws_col - 2, 2), '\n'));
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_result(bool as_json, const Json& json, std::string_view text) {
  print(as_json ? to_text(json) + "\n" : std::string(text));
}

void stop_cleanly_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  // A limit on file size is then an error like a full disk, and is cleaned up after.
  std::signal(SIGXFSZ, SIG_IGN);
  // A run that has been paid for outlives whoever was reading its progress.
  std::signal(SIGPIPE, SIG_IGN);
}

void remove_on_signal(const std::filesystem::path& path) {
  static std::string kept;
  file_to_remove = nullptr;
  kept = path;
  if (!kept.empty()) file_to_remove = kept.c_str();
}

Uninterrupted::Uninterrupted() { ++holds_on_signals; }

Uninterrupted::~Uninterrupted() {
  if (--holds_on_signals == 0 && held_signal != 0) on_signal(held_signal);
}

}  // namespace pate
