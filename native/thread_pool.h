#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/context.h"

namespace pate {

// Workers spin briefly before they sleep, because one training step lasts less than waking a thread takes.
class ThreadPool {
 public:
  explicit ThreadPool(int threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

  // The caller works too. Called from inside a task, it runs the tasks in turn. Rethrows the first exception.
  void for_each(int count, const Context::Task& task);

 private:
  void work();

  static constexpr int kStop = -1;

  const Context::Task* task_ = nullptr;
  int count_ = 0;
  alignas(64) std::atomic<int> unclaimed_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> workers_;
};

}  // namespace pate
