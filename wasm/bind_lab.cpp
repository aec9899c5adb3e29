// The lab. A module holds one, so its budget and its noise never leave the module.
#include "api/run.h"
#include "wasm/pending.h"
#include "wasm/requests.h"
#include "wasm/results.h"

namespace pate::js {
namespace {

std::shared_ptr<const StudiedJob> studied;
std::unique_ptr<Lab> current_lab;

Lab& lab() {
  if (!current_lab) refuse("teach_first", "call teach first");
  return *current_lab;
}

const Images& pool_images() { return std::get<Images>(studied->job.pool.records); }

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

val study_pool(const Fields& fields) {
  drop_held();
  studied = study_for_lab(request_of(jobs::kStudy, fields), fields.context());
  current_lab.reset();
  const Images sampled = pool_images().select(studied->study.sample().rows);
  return object({{"count", sampled.count()},
                 {"height", sampled.shape.height},
                 {"width", sampled.shape.width},
                 {"channels", sampled.shape.channels},
                 {"pixels", bytes(bytes_of<std::uint8_t>(sampled.pixels))}});
}

val prepare_teach(const Fields& fields) {
  if (!studied) refuse("study_first", "call studyPool first");
  drop_held();
  return hold(prepare_lab(request_of(jobs::kLab, fields), studied, fields.context()),
              [](std::unique_ptr<Lab> taught) {
                current_lab = std::move(taught);
                return lab_out();
              });
}

val teach_lab(const Fields& fields) {
  prepare_teach(fields);
  return announce_and_execute(fields);
}

Query query_in(const Fields& fields) {
  const QuerySpace& space = lab().space();
  if (fields.has("pixels")) {
    const ImageShape shape = pool_images().shape;
    return query_like(space, Images{shape, fields.pixels("pixels", shape.size())}, 0);
  }
  require_range({"asked_row", "row"}, fields.whole("row"), 0, space.size() - 1);
  return query_at(space, fields.whole("row"));
}

val ask(const Fields& fields) {
  const int turn = lab().ask(query_in(fields));
  return object({{"turn", turn}, {"lab", lab_out()}});
}

val ask_the_rest(const Fields& fields) {
  lab().ask_the_rest(fields.context());
  return lab_out();
}

val look_behind_the_curtain(const Fields& fields) {
  const Exchange exchange = lab().look_behind_the_curtain(fields.whole("turn"));
  return object({{"counts", exchange.counts},
                 {"noisyCounts", exchange.noisy_counts},
                 {"noisyTop", exchange.noisy_top}});
}

val train_lab_student(const Fields& fields) { return outcome_out(lab().train_student(fields.context())); }

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  bind_job<study_pool>("studyPool");
  bind_job<prepare_teach>("prepareTeach");
  bind_job<teach_lab>("teach");
  bind<ask>("ask", {"row", "pixels"});
  bind<ask_the_rest>("askTheRest", {});
  bind<look_behind_the_curtain>("lookBehindTheCurtain", {"turn"});
  bind<train_lab_student>("trainStudent", {});
}

}  // namespace pate::js
