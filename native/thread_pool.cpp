#include "native/thread_pool.h"

#include <utility>

namespace pate {
namespace {

thread_local bool inside_task = false;

// Returns the first value that `is_wanted` accepts.
template <typename Test>
int await(const std::atomic<int>& value, const Test& is_wanted) {
  constexpr int kSpins = 2000;
  constexpr int kYields = 500;
  for (int tries = 0;; ++tries) {
    const int seen = value.load();
    if (is_wanted(seen)) return seen;
    if (tries > kSpins + kYields) {
      value.wait(seen);
    } else if (tries > kSpins) {
      std::this_thread::yield();
    }
  }
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
  for (int worker = 1; worker < threads; ++worker) {
    workers_.emplace_back([this] {
      while (await(unclaimed_, [](int tasks) { return tasks != 0; }) != kStop) work();
    });
  }
}

ThreadPool::~ThreadPool() {
  unclaimed_ = kStop;
  unclaimed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

// task_ and count_ are read only while holding a claim, when for_each cannot have returned.
void ThreadPool::work() {
  inside_task = true;
  for (int left = unclaimed_; left > 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      if (!failed_) (*task_)(count_ - left);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_all();
    left = unclaimed_;
  }
  inside_task = false;
}

void ThreadPool::for_each(int count, const Context::Task& task) {
  if (inside_task || workers_.empty() || count < 2) {
    for (int index = 0; index < count; ++index) task(index);
    return;
  }
  task_ = &task;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  unclaimed_.notify_all();
  work();
  await(unfinished_, [](int tasks) { return tasks == 0; });
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace pate
