// Small runs on real threads. The thread sanitizer watches these.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "api/release_files.h"
#include "native/thread_pool.h"
#include "tests/core/support.h"

namespace pate::test {

TEST_CASE("a pool runs each task once, and passes on an exception") {
  ThreadPool pool(4);
  std::vector<int> runs(1000);
  pool.for_each(1000, [&](int task) { ++runs[task]; });
  CHECK(std::ranges::count(runs, 1) == 1000);
  CHECK_THROWS_AS(pool.for_each(50, [](int task) { task == 17 ? refuse("task", "task 17") : void(); }),
                  InputError);
  pool.for_each(1000, [&](int task) { ++runs[task]; });
  CHECK(std::ranges::count(runs, 2) == 1000);
}

TEST_CASE("a seeded run on three threads gives the release of one thread") {
  ThreadPool pool(3);
  const Context threaded{
      .for_each = [&](int count, const Context::Task& task) { pool.for_each(count, task); },
      .threads = pool.size()};
  const Pictures made = strokes(120, 1);
  const PrivateRecords records = PrivateRecords::of(made.images, made.labels);
  for (const Settings& settings : std::vector<Settings>{{.epsilon = 8, .method = Method::kPate},
                                                        {.epsilon = 8, .method = Method::kGradient},
                                                        {.classic = true, .teachers = 4, .queries = 40}}) {
    const Job job{settings, Classes::parse("3"), PublicRecords::of(strokes(200, 2).images)};
    CHECK((files_of(run(job, records, Secret(5), threaded).release) ==
           files_of(run(job, records, Secret(5), {}).release)));
  }
}

}  // namespace pate::test
