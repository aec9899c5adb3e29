// The lab. A module holds one, so its budget and its noise never leave the module.
#include "base/errors.h"
#include "pipeline/lab.h"
#include "wasm/jobs.h"

namespace pate::js {
namespace {

// Studying the pool costs no privacy, so it is kept from one set of teachers to the next.
struct Workbench {
  Workbench(Job given, Dice dice, const Context& context)
      : job(std::move(given)), pool(job.pool, job.classes.count(), true, dice, context) {}

  [[nodiscard]] const Images& images() const { return std::get<Images>(job.pool.records); }

  Job job;
  Pool pool;
  std::optional<Lab> lab;
};

std::unique_ptr<Workbench> current_workbench;

Workbench& workbench() {
  if (!current_workbench) refuse("call studyPool first");
  return *current_workbench;
}

Lab& lab() {
  if (!workbench().lab) refuse("call teach first");
  return *workbench().lab;
}

val lab_out() {
  const auto turn_out = [](const Interview::Turn& turn) {
    return object({{"row", turn.row}, {"label", turn.label}});
  };
  return object({{"plan", plan_out(lab().plan())},
                 {"guarantee", guarantee_out(lab().guarantee())},
                 {"epsilonSpent", lab().epsilon_spent()},
                 {"canAsk", lab().can_ask()},
                 {"turns", list(lab().turns(), turn_out)}});
}

val study_pool(const Request& request) {
  current_workbench.reset();
  Job job = job_in(request);
  if (!std::holds_alternative<Images>(job.pool.records)) refuse("the lab takes images");
  current_workbench = std::make_unique<Workbench>(
      std::move(job), Dice(Random(Secret(), Purpose::kPublic).next()), request.context());
  const Images studied = workbench().images().select(workbench().pool.rows());
  return object({{"count", studied.count()},
                 {"height", studied.shape.height},
                 {"width", studied.shape.width},
                 {"channels", studied.shape.channels},
                 {"pixels", bytes(bytes_of<std::uint8_t>(studied.pixels))}});
}

val teach(const Request& request) {
  Workbench& bench = workbench();
  Options options = options_in(request);
  if (options.method == Method::kAuto) options.method = Method::kPate;
  const bool votes_seen = request.flag("votesSeen");
  const PrivateRecords records = records_in(request, bench.job);
  bench.lab.reset();
  bench.job.options = options;
  announce(request, Lab::reserve(bench.job), records);
  bench.lab.emplace(bench.job, bench.pool, records, votes_seen, Secret(), request.context());
  return lab_out();
}

Query query_in(const Request& request) {
  const Workbench& bench = workbench();
  if (request.has("pixels")) {
    const ImageShape shape = bench.images().shape;
    return bench.pool.query_like(Images{shape, request.pixels("pixels", shape.size())}, 0);
  }
  require_range("row", request.whole("row"), 0, bench.pool.size() - 1);
  return bench.pool.query_at(request.whole("row"));
}

val ask(const Request& request) {
  const int turn = lab().ask(query_in(request));
  return object({{"turn", turn}, {"lab", lab_out()}});
}

val ask_the_rest(const Request& request) {
  lab().ask_the_rest(request.context());
  return lab_out();
}

val look_behind_the_curtain(const Request& request) {
  const Exchange exchange = lab().look_behind_the_curtain(request.whole("turn"));
  return object({{"counts", exchange.counts},
                 {"noisyCounts", exchange.noisy_counts},
                 {"noisyTop", exchange.noisy_top}});
}

val train_lab_student(const Request& request) { return outcome_out(lab().train_student(request.context())); }

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  bind<study_pool>("studyPool");
  bind<teach>("teach");
  bind<ask>("ask");
  bind<ask_the_rest>("askTheRest");
  bind<look_behind_the_curtain>("lookBehindTheCurtain");
  bind<train_lab_student>("trainStudent");
}

}  // namespace pate::js
